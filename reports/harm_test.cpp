#include "reports/harm.h"

#include "audit/test_support.h"
#include "reports/reports.h"

namespace hullcheck::test {
namespace {

// Each file is more harmful than the one before it, for one reason.
hullcheck::Run ever_worse_files() {
  hullcheck::Run run;
  FindingReport finding{
      .rule = "thin-plate", .severity = Severity::warning, .problem = "It is thin.", .advice = "Thicken it."};
  const auto add = [&](const char* path) { run.files.push_back({.path = path, .findings = {finding}}); };
  finding.size = 3;
  add("a_plain.fbx");
  finding.size = 4;
  add("b_large.fbx");
  finding.size = 2;
  finding.uses = 9;
  add("c_common.fbx");
  finding.uses = 1;
  finding.motion = Motion::moves;
  add("d_moving.fbx");
  finding.motion = Motion::still;
  finding.severity = Severity::error;
  add("e_error.fbx");
  return run;
}

TEST(Harm, ReportsForPeopleListTheWorstFirst) {
  const hullcheck::Run run = ever_worse_files();
  for (const std::string& text :
       {text_report(run, {}), markdown_report(run), github_report(run), csv_report(run), sarif_report(run)}) {
    for (size_t i = 1; i < run.files.size(); ++i)
      EXPECT_LT(text.find(run.files[i].path), text.find(run.files[i - 1].path)) << text;
  }
}

TEST(Harm, AShortenedReportCountsTheRest) {
  hullcheck::Run run = ever_worse_files();
  run.files.back().findings.resize(8, run.files.front().findings.front());
  EXPECT_THAT(text_report(run, {}, 2),
              testing::AllOf(HasSubstr("d_moving"), Not(HasSubstr("c_common")),
                             HasSubstr("also has 3 warnings"), HasSubstr("3 more files, with 3 warnings")));
  EXPECT_THAT(markdown_report(run, 2),
              testing::AllOf(Not(HasSubstr("c_common")), HasSubstr("Not listed: 3 assets")));
}

TEST(Harm, SarifKeepsTheWorstWithinGitHubsLimit) {
  const Json run = parse_json(sarif_report(ever_worse_files(), 2))["runs"][0];
  ASSERT_EQ(run["results"].size(), 2);
  EXPECT_EQ(run["results"][0]["level"], "error");
  EXPECT_NE(run["results"][0]["partialFingerprints"].at("primaryLocationLineHash"),
            run["results"][1]["partialFingerprints"].at("primaryLocationLineHash"));
  EXPECT_THAT(json_text(run["invocations"]), HasSubstr("leaves out 3"));
}

TEST(Harm, OnlyATerminalGetsTheShortReport) {
  needs_linux("It needs a pseudo-terminal.");
  const Workspace here;
  for (int i = 0; i < 17; ++i) here.write(fmt::format("tv{}.glb", i), glb_of(doubled_tv()));
  EXPECT_THAT(here.shell("script -qc 'hullcheck audit .' /dev/null").out, HasSubstr("2 more files"));
  EXPECT_THAT(here.shell("script -qc 'hullcheck audit . --top 0' /dev/null").out,
              Not(HasSubstr("Not shown")));
  EXPECT_THAT(here.run("audit .").out, Not(HasSubstr("Not shown")));
}

TEST(Harm, WhatMovesOutranksWhatIsLarger) {
  const Workspace here;
  here.write("a_wall.glb", glb_of(prop("Wall", {block(2, 2, 2)}, {block(2, 2, 2), block(2, 2, 2)})));
  here.write("b_cup.glb",
             glb_of(prop("Cup", {block(0.2, 0.2, 0.2)}, {block(0.2, 0.2, 0.2), block(0.2, 0.2, 0.2)})));
  EXPECT_THAT(here.run("audit .").out, testing::ContainsRegex("a_wall.*b_cup"));
  here.write("hullcheck.toml", "[[override]]\npaths = ['b_*']\nrole = 'dynamic'");
  EXPECT_THAT(here.run("audit .").out, testing::ContainsRegex("b_cup.*a_wall"));
}

TEST(Markdown, HasOneTaskForEachAssetAndKeepsNamesAsText) {
  const FindingReport finding{
      .rule = "thin-plate", .problem = "<img> @all #1 [a](http://b) *c*\n- [ ] d", .advice = "Thicken it."};
  const hullcheck::Run run{
      .files = {{.path = "clean.fbx"}, {.path = "a`b.fbx", .findings = {finding, finding}}}};
  const std::string line =
      "  - **error** `thin-plate`: \\<img\\> @&#8288;all #&#8288;1 \\[a\\](http\\://b) \\*c\\*\\\\x0a- \\[ "
      "\\] d\\\n    Thicken it.\n";
  EXPECT_THAT(markdown_report(run), testing::EndsWith("\n\n- [ ] `` a`b.fbx ``: thin-plate\n" + line + line));
}

TEST(Markdown, ALongListLosesRemediesButNoTask) {
  hullcheck::Run run;
  for (int i = 0; i < 500; ++i)
    run.files.push_back(
        {.path = fmt::format("{}.fbx", i), .findings = {{.rule = "snag", .problem = std::string(300, 'x')}}});
  const std::string text = markdown_report(run);
  EXPECT_LT(text.size(), 65'536);
  EXPECT_THAT(text, testing::AllOf(HasSubstr("- [ ] `499.fbx`"), HasSubstr("no remedies for the last")));
}

TEST(GitHubAnnotations, KeepBracketsThatGitHubWouldNotDecode) {
  const hullcheck::Run run{
      .files = {{.path = "##[a].fbx", .findings = {{.rule = "snag", .problem = "##[b] 5%"}}}}};
  EXPECT_EQ(github_report(run), "::error file=##[a].fbx,title=snag::##[b] 5%25\n");
}

}  // namespace
}  // namespace hullcheck::test
