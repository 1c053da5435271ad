// `why`, and the options of `sim` that answer a designer's questions.
#include "audit/test_support.h"
#include "runtime/test_support.h"

namespace hullcheck::test {
namespace {

Json answer_of(const Outcome& outcome) { return outcome.json()["files"][0]["answers"][0]; }

struct Complaint {
  std::string symptom;
  Parts parts;
  std::string body;
  std::string collider;
};

TEST(Why, FindsACauseForEachSymptom) {
  const Slabs rail{slab(-6, 0, 0, 0.8, -0.1, 0.1), slab(0, 6, 0, 0.8, -0.2, 0.2)};
  const Parts sunk =
      fitted("Crate", {block(0.8, 0.8, 0.8, -0.02)}) + fitted("Floor", {block(4, 0.4, 4, -0.4)});
  const std::vector<Complaint> complaints{
      {"grab", prop("Crate", {block(1, 1, 1)}, {block(1, 0, 1)}), "Crate", "Crate"},
      {"tunnel", panel(0.02), "Panel", "Panel"},
      {"launch", swallowed_mattress(), "Mattress", "Bed"},
      {"float", boxed("Bed", bed()), "Bed", "Bed"},
      {"stuck", sunk, "Crate", "Floor"},
      {"snag", prop("Rail", {block(12, 0.8, 0.2)}, rail), "Rail", "Rail"},
      {"fall", prop("Table", table(), {table()[1]}), "Table", ""}};
  for (const auto& [symptom, parts, body, collider] : complaints) {
    const Workspace here;
    here.write("prop.fbx", fbx_of(parts));
    const Outcome asked = here.run(fmt::format("why prop.fbx {} --symptom {} --format json", body, symptom));
    const Json answer = answer_of(asked);
    EXPECT_EQ(asked.code, 1) << answer;
    EXPECT_EQ(answer["symptom"], symptom);
    EXPECT_EQ(answer["reproduced"], true) << answer;
    EXPECT_THAT(answer["colliders"].dump(), HasSubstr(collider)) << answer;
    for (const char* part : {"cause", "evidence", "remedy"}) EXPECT_NE(answer.value(part, ""), "") << answer;
    EXPECT_EQ(here.run("why prop.fbx").code, 1) << symptom;
  }
}

TEST(Why, ExplainsEachWayInWhichAChairCannotBeGrabbed) {
  const Slabs chair{block(0.5, 0.45, 0.5), slab(-0.25, 0.25, 0.45, 0.9, -0.25, -0.2)};
  const std::map<std::string, Parts> chairs{
      {"orphan-collider", {{"Chair", chair}, {"UCX_Chiar", around(chair)}}},
      {"ignored-hint", {{"Chair", chair}, {"UXC_Chair", around(chair)}}},
      {"misaligned-collider", prop("Chair", chair, {around(chair).translated(Vec3(2, 0, 0))})},
      {"uncovered-mesh", prop("Chair", chair, {slab(0.2, 0.25, 0, 0.45, 0.2, 0.25)})},
      {"", {{"Chair", chair}}}};
  for (const auto& [rule, parts] : chairs) {
    const Workspace here;
    here.write("chair.fbx", fbx_of(parts));
    const Json answer = answer_of(here.run("why chair.fbx --symptom grab --format json"));
    EXPECT_EQ(answer["found"], true) << rule;
    EXPECT_THAT(answer.value("rule", ""), HasSubstr(rule));
  }
}

TEST(Why, TellsABoxThatClosesAWayFromOneThatBuriesASeat) {
  const Workspace here;
  here.write("table.fbx", fbx_of(boxed("Table", table())));
  EXPECT_EQ(here.run("why table.fbx --symptom stuck").code, 1);
  EXPECT_EQ(here.run("why table.fbx --symptom float").code, 0);
}

TEST(Why, DoesNotCallAFaultyPropSound) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(panel(0.02)));
  const Outcome asked = here.run("why tv.fbx --symptom snag");
  EXPECT_EQ(asked.code, 0);
  EXPECT_THAT(asked.out, testing::AllOf(HasSubstr("thin-plate"), Not(HasSubstr("is sound"))));
}

TEST(Why, SaysThatASoundPropIsSound) {
  const Workspace here;
  here.write("table.fbx", fbx_of(fitted("Table", table())));
  const Outcome all = here.run("why table.fbx");
  EXPECT_EQ(all.code, 0);
  EXPECT_THAT(all.out,
              testing::AllOf(HasSubstr("the collision of Table is sound"), HasSubstr("turn on CCD")));
  EXPECT_EQ(here.run("why table.fbx --format json").json()["files"][0]["answers"].size(), 7);
}

TEST(Why, EachThingThatItSaysWillHelpDoesHelp) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(panel(0.03)));
  const auto ask = [&](const std::string& settings) {
    return here.run("why tv.fbx --symptom tunnel --format json " + settings);
  };
  const Outcome slow = ask("--engine unreal");
  EXPECT_EQ(slow.code, 0);
  const Json answer = answer_of(slow);
  EXPECT_EQ(answer["reproduced"], true);
  EXPECT_THAT(answer["remedy"].get<std::string>(),
              testing::AllOf(HasSubstr("CCD"), HasSubstr("from 30 to 90 steps"), HasSubstr("m/s")));
  EXPECT_EQ(answer_of(ask("--engine unreal --rate 90"))["reproduced"], false);
  std::map<std::string, double> safe;
  for (const Json& scenario : answer["scenarios"]) safe.merge(scenario["measured"].get<decltype(safe)>());
  here.write("hullcheck.toml", fmt::format("[sim]\nspeed = {}\ncarry.turn_rate = {}\n", safe.at("safe_speed"),
                                           degrees(safe.at("safe_turn_rate"))));
  EXPECT_EQ(answer_of(ask("--engine unreal"))["reproduced"], false);
}

TEST(Fix, SaysWhatHelpsWhereThickerCollisionStillTunnels) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(prop("TV", {block(1.4, 0.8, 0.06)}, {block(1.4, 0.8, 0.02)})));
  EXPECT_THAT(here.run("fix tv.fbx --engine unreal").out,
              HasSubstr("Turn on CCD, raise the physics rate from 30 to 50"));
}

TEST(Why, LooksPastWaiversAndRulesThatAreSwitchedOff) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(panel(0.02)));
  here.write("hullcheck.toml", "ignore = ['thin-plate']\n[[waiver]]\nscenario = 'push'\nreason = 'Meant'\n");
  EXPECT_EQ(answer_of(here.run("why tv.fbx --symptom tunnel --format json"))["rule"], "thin-plate");
}

TEST(Why, AnswersForAPlacementAndNamesTheFileToChange) {
  const Workspace here;
  here.write("sofa.fbx", fbx_of(fitted("Sofa", {block(2, 0.7, 0.7)})));
  here.write("wall.fbx", fbx_of(prop("Wall", wall_with_a_door(0.9), wall_with_a_door(0.66))));
  here.layout("room.layout.xml", R"(<place asset="wall.fbx" role="static"/>
                                    <place asset="sofa.fbx" position="0 0 3" role="dynamic"/>)");
  const Outcome asked = here.run("why room.layout.xml '*sofa*' --symptom stuck --format json");
  EXPECT_EQ(asked.code, 1);
  EXPECT_THAT(answer_of(asked)["defined_in"].get<std::string>(), testing::EndsWith("wall.fbx"));
}

TEST(Why, RefusesAnUnknownBodyOrSymptom) {
  const Workspace here;
  here.write("bed.fbx", fbx_of(swallowed_mattress()));
  const Outcome typo = here.run("why bed.fbx Matress");
  EXPECT_EQ(typo.code, 2);
  EXPECT_THAT(typo.err, HasSubstr("Mattress"));
  EXPECT_EQ(here.run("why bed.fbx --symptom wobble").code, 2);
}

TEST(Through, GetsNoResultsOfItsOwnAndIsReadAgainWhenItChanges) {
  const Workspace here;
  here.write("sofa.fbx", fbx_of(prop("Sofa", {block(2, 0.7, 0.7)}, {block(2, 0.9, 0.9)})));
  here.write("door.fbx", fbx_of(fitted("Wall", wall_with_a_door(0.8))));
  const std::string command = "sim . --scenario fit,carry --through door.fbx --format json";
  const Outcome narrow = here.run(command);
  EXPECT_EQ(narrow.code, 1);
  EXPECT_EQ(narrow.json()["files"].size(), 1);
  EXPECT_EQ(here.run(command + " --no-cache").out, narrow.out);
  EXPECT_EQ(here.run("sim door.fbx --through door.fbx").code, 2);
  here.write("door.fbx", fbx_of(fitted("Wall", wall_with_a_door(1))));
  EXPECT_EQ(here.run(command).code, 0);
}

TEST(Through, SaysWhatIsWrongWithItsFile) {
  const Workspace here;
  here.write("sofa.fbx", fbx_of(fitted("Sofa", {block(2, 0.7, 0.7)})));
  here.write("solid.fbx", fbx_of(fitted("Wall", {block(4, 3, 0.2)})));
  here.write("broken.fbx", "not a mesh");
  for (const std::string door : {"missing.fbx", "solid.fbx", "broken.fbx", "sofa.fbx"}) {
    const Outcome refused = here.run("sim sofa.fbx --scenario fit --through " + door);
    EXPECT_EQ(refused.code, 2) << door;
    EXPECT_THAT(refused.err, HasSubstr(door));
  }
}

TEST(Waiver, CanNameAScenario) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(panel(0.02)));
  here.write("hullcheck.toml", "[[waiver]]\nscenario = 'push'\nbody = 'Panel'\nreason = 'It has CCD'\n");
  const Outcome waived = here.run("sim tv.fbx --scenario push");
  EXPECT_EQ(waived.code, 0);
  EXPECT_THAT(waived.out, HasSubstr("It has CCD"));
  EXPECT_EQ(here.run("sim tv.fbx --scenario push,swing").code, 1);
  const Outcome audited = here.run("audit .");
  EXPECT_THAT(audited.out, HasSubstr("thin-plate"));
  EXPECT_THAT(audited.out + audited.err, Not(HasSubstr("waiver")));
  here.write("hullcheck.toml", "[[waiver]]\nscenario = 'psuh'\nreason = 'It has CCD'\n");
  EXPECT_THAT(here.run("sim tv.fbx").err, HasSubstr("push"));
}

TEST(Replay, EveryScenarioHasOneAndItRepeatsBitForBit) {
  const Workspace here;
  const Parts floor = fitted("Floor", {block(8, 0.2, 6, -0.2)});
  const Parts table_in_a_room = moved(fitted("Table", table()), Transform(Eigen::Translation3d(0, 0, 2)));
  here.write("room.fbx", fbx_of(floor + fitted("Wall", wall_with_a_door(1)) + table_in_a_room));
  const std::string command = "sim room.fbx --replay --latency 0.1 --format json --no-cache";
  const Outcome first = here.run(command);
  EXPECT_EQ(here.run(command).out, first.out);
  std::set<std::string> replayed;
  const Json report = first.json();
  for (const Json& scenario : report["files"][0]["scenarios"]) {
    if (scenario["verdict"] == "skip") continue;
    EXPECT_GT(scenario.at("replay").at("actors").at(0).at("poses").size(), 1) << scenario["name"];
    replayed.insert(scenario["name"]);
  }
  EXPECT_EQ(replayed.size(), all_scenarios().size()) << fmt::format("{}", fmt::join(replayed, " "));
}

}  // namespace
}  // namespace hullcheck::test
