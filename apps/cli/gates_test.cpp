// Baselines and waivers as a studio's config sets them, in each command that is a gate.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

// Its one faulty asset is in the baseline that its config names.
struct KnownFault : Workspace {
  KnownFault() {
    write("Art/Props/old.glb", glb_of(doubled_tv()));
    write("Art/hullcheck.toml", "baseline = 'known.json'\n");
    EXPECT_EQ(run("audit Art --write-baseline Art/known.json").code, 0);
  }

  Json readiness(const std::string& command) const {
    run(command);
    const std::string page = read("page.html");
    const size_t start = page.find('{', page.find("id=\"report\""));
    return parse_json(page.substr(start, page.find("</script>", start) - start))["readiness"];
  }
};

TEST(ConfiguredBaseline, IsRelativeToItsConfigAndAFlagOverridesIt) {
  const KnownFault here;
  EXPECT_EQ(here.run("audit Art").code, 0);
  EXPECT_EQ(here.shell("cd Art/Props && hullcheck audit old.glb").code, 0);
  EXPECT_EQ(here.run("audit Art --no-baseline").code, 1);
  here.write("Other/new.glb", glb_of(doubled_tv()));
  EXPECT_EQ(here.findings("."), "new.glb duplicate-collider, new.glb thin-plate");
  here.run("audit Other --write-baseline other.json");
  EXPECT_EQ(here.findings(". --baseline other.json"), "old.glb duplicate-collider, old.glb thin-plate");
  const Outcome lost = here.shell("rm Art/known.json && hullcheck audit Art");
  EXPECT_EQ(lost.code, 2);
  EXPECT_THAT(lost.err, HasSubstr("known.json"));
}

TEST(ConfiguredBaseline, HoldsInShardsAndInTheHook) {
  const KnownFault here;
  here.write("Art/new.glb", glb_of(doubled_tv()));
  EXPECT_EQ(here.shell("for i in 1 2; do hullcheck audit Art --shard $i/2 --format json -o $i.json; done; "
                       "hullcheck merge 1.json 2.json --format markdown")
                .out,
            here.run("audit Art --format markdown").out);
  needs_linux("The hook's own tests cover Git under Wine.");
  EXPECT_EQ(here.shell("git init -q . && git add Art/Props Art/known.json Art/hullcheck.toml && rm "
                       "Art/known.json && hullcheck hook run")
                .code,
            0);
  EXPECT_EQ(here.shell("git add Art/new.glb && hullcheck hook run").code, 1);
}

TEST(FixWithABaseline, LeavesKnownFaultsOnlyWhenTheFlagIsGiven) {
  const KnownFault here;
  const std::string faulty = here.read("Art/Props/old.glb");
  here.write("Art/new.glb", faulty);
  EXPECT_EQ(here.run("fix Art --baseline Art/known.json --write").code, 0);
  EXPECT_EQ(here.read("Art/Props/old.glb"), faulty);
  EXPECT_NE(here.read("Art/new.glb"), faulty);
  EXPECT_EQ(here.run("fix Art --write").code, 0);
  EXPECT_NE(here.read("Art/Props/old.glb"), faulty);
}

TEST(ProducersSummary, CountsEachAssetOnceAndComparesWithTheBaseline) {
  const KnownFault here;
  here.write("Art/Props/mended.glb", glb_of(doubled_tv()));
  here.run("audit Art --write-baseline Art/known.json");
  here.copy_fixture("tv_sound.glb", "Art/Props/mended.glb");
  here.write("Art/new.glb", glb_of(doubled_tv()));
  here.write("Art/broken.glb", "glTF");
  for (const char* command :
       {"audit Art --format html -o page.html", "fix Art --baseline Art/known.json --review page.html"}) {
    const Json readiness = here.readiness(command);
    EXPECT_EQ(readiness["folders"],
              Json::parse(R"({"Art": {"artist": 1, "fixable": 1}, "Art/Props": {"known": 1, "ready": 1}})"));
    EXPECT_EQ(readiness["baseline"], Json::parse(R"({"worse": 1, "same": 1, "cleared": 1})"));
  }
}

TEST(ImportOfAFolder, MirrorsItAndStopsOnlyNewFaults) {
  const KnownFault here;
  const std::string gate = " --max-pieces 1";  // A table cannot be fixed with one piece.
  here.copy_fixture("table_full_bounds.glb", "Art/Props/old.glb");
  here.run("audit Art --write-baseline Art/known.json");
  here.copy_fixture("table_full_bounds.glb", "Art/new.glb");
  here.write("Art/hullcheck.toml", "baseline = 'known.json'\nfail_on = 'warning'");
  EXPECT_EQ(here.run("import Art Art/Built --depfile built.d" + gate).code, 1);
  EXPECT_EQ(here.shell("find . -path '*Built*' -type f -o -name '*.d'").out, "./Art/Built/Props/old.glb\n");
  EXPECT_EQ(here.run("import Art/Props/old.glb alone.glb --no-baseline" + gate).code, 1);

  EXPECT_EQ(here.run("import Art Art/Built --depfile built.d").code, 0);
  EXPECT_EQ(here.findings("Art/Built --no-baseline"), "");
  EXPECT_THAT(here.read("built.d"), testing::AllOf(HasSubstr("Art/known.json"),
                                                   HasSubstr("Art/Props/old.glb"), Not(HasSubstr("Built/"))));
  for (const char* wrong : {"import Art Art", "import Art .", "import Art built.d", "import Art tv.glb"})
    EXPECT_EQ(here.run(wrong).code, 2) << wrong;
}

TEST(ExpiringWaivers, StopApplyingAndSaySo) {
  const Workspace here;
  here.write("tv.glb", glb_of(doubled_tv()));
  const auto audit_with = [&](const std::string& day) {
    here.write("hullcheck.toml", "[[waiver]]\nrule = 'thin-plate'\nreason = 'For now'\nexpires = " + day);
    return here.run("audit . --select thin-plate");
  };
  for (const char* future : {"2999-01-01", "'2999-01-01'"}) EXPECT_EQ(audit_with(future).code, 0);
  const Outcome expired = audit_with("2001-02-03");
  EXPECT_EQ(expired.code, 1);
  EXPECT_THAT(expired.out, HasSubstr("Its waiver expired after 2001-02-03."));
  EXPECT_THAT(expired.err, testing::AllOf(HasSubstr("expired waiver at hullcheck.toml:1"),
                                          HasSubstr("2001-02-03"), Not(HasSubstr("unused"))));
  for (const char* wrong : {"'soon'", "'2030-02-31'", "2030"})
    EXPECT_THAT(audit_with(wrong).err, HasSubstr("hullcheck.toml:4: expires must be a date"));
}

TEST(ConfigPaths, MayHaveWindowsBackslashesWhetherOrNotTheyAreValidToml) {
  const Workspace here;
  here.write("Art/new/tv.glb", glb_of(doubled_tv()));
  for (const char* pattern : {R"("Art\new\tv.glb")", R"("Art\new\*.glb")", R"("Art\\new")", R"('Art\new')"}) {
    here.write("hullcheck.toml", fmt::format("exclude = [{}]", pattern));
    EXPECT_EQ(here.run("audit .").code, 0) << pattern;
  }
}

TEST(Spelling, IsSuggestedOnlyWhenItIsClose) {
  const std::vector<std::string> known{"thin-plate", "snag", "sim.rate"};
  EXPECT_THAT(unknown_name("rule", "Thin_plat", known), HasSubstr("did you mean 'thin-plate'?"));
  EXPECT_THAT(unknown_name("key", "rate", known), HasSubstr("did you mean 'sim.rate'?"));
  EXPECT_EQ(unknown_name("rule", "banana", known), "unknown rule 'banana'");
  const Workspace here;
  EXPECT_THAT(here.run("audti .").err, HasSubstr("did you mean 'audit'?"));
  EXPECT_THAT(here.run("audit . --selct=snag").err, HasSubstr("did you mean '--select'?"));
  EXPECT_THAT(here.run("audit . --format markdwn").err, HasSubstr("did you mean 'markdown'?"));
}

TEST(Measures, NameTheHeightAndHaveNoNegativeZero) {
  EXPECT_EQ(format_size({0.02, 0.7, 1.2}), "120.0 x 2.0 cm, 70.0 cm high");
  EXPECT_EQ(format_length(-1e-6), "0.0 cm");
  EXPECT_EQ(format_length(-0.0004), "-0.04 cm");
}

}  // namespace
}  // namespace hullcheck::test
