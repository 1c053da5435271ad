// What people read in a terminal, and the flags that the add-on relies on.
#include "audit/test_support.h"
#include "reports/reports.h"

namespace hullcheck::test {
namespace {

struct OneTv : Workspace {
  OneTv() { write("Art/tv.glb", glb_of(doubled_tv())); }
};

TEST(TextReports, InspectStatisticsScenariosAndRules) {
  const OneTv here;
  EXPECT_THAT(here.run("inspect Art").out,
              HasSubstr("hull     UCX_TV_01  120.0 x 2.0 cm, 70.0 cm high, 2.0 cm thick, 16.8 L"));
  EXPECT_THAT(here.run("audit Art --statistics").out, testing::StartsWith("  Art/  2 errors\n"));
  EXPECT_THAT(here.run("sim Art --scenario push --format csv").out,
              HasSubstr("Art/tv.glb,audited,push,error,TV,UCX_TV_00,\"TV: it went through"));
  EXPECT_THAT(here.run("rules thin-plate --format json").out, HasSubstr("0.025"));
}

TEST(TextReports, AWatchedChangeIsOneHarmlessLine) {
  const FindingReport finding{
      .rule = "thin-plate", .body = "TV\x1b[2J", .problem = "It is thin.", .advice = "Thicken it."};
  EXPECT_THAT(changes_text({{"tv.fbx", true, finding}}, {}),
              testing::EndsWith(" appeared tv.fbx  error thin-plate  It is thin. Thicken it.\n"));
  EXPECT_THAT(changes_text({{"tv.fbx", false, finding}}, {}),
              testing::EndsWith(" cleared  tv.fbx  thin-plate on TV\\x1b[2J\n"));
}

TEST(ScratchFiles, TakeTheSettingsOfTheirDestinationFromAConfigSavedAsUtf16) {
  const OneTv here;
  const std::u16string text =
      u"\uFEFF[[waiver]]\r\nrule = 'thin-plate'\r\npath = '\uAC70\U0001F4FA.glb'\r\nreason = 'Meant'\r\n";
  here.write("Game/hullcheck.toml", {reinterpret_cast<const char*>(text.data()), 2 * text.size()});
  EXPECT_EQ(here.run("audit Art --as Game/\uAC70\U0001F4FA.glb --format json").json()["summary"]["waived"],
            1);
  EXPECT_EQ(here.run("audit Art --as Game/other.glb --format json").json()["summary"]["waived"], 0);
}

}  // namespace
}  // namespace hullcheck::test
