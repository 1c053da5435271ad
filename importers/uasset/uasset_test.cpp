#include "audit/batch/batch.h"
#include "importers/uasset/test_support.h"

namespace hullcheck::test {
namespace {

TEST(Uasset, ReadsShapesAndArtIntoOurFrame) {
  PackageBuilder builder;
  const Body body =
      import_bytes("a.uasset", builder.build(bed(), builder.box({10, 20, 30}, {100, 40, 20}, {0, 90, 0})))
          .bodies.at(0);
  EXPECT_EQ(body.colliders.at(0).name, "Boxes[0]");
  EXPECT_TRUE(body.colliders[0].cooked.bounds.isApprox(slab(-0.1, 0.3, 0.2, 0.4, -0.3, 0.7), 1e-6));
  EXPECT_TRUE(body.art->bounds().isApprox(around(bed()), 1e-6));
  EXPECT_GT(enclosed_volume(body.art->mesh()), 1);
}

TEST(Uasset, ASurveyDecodesNoMeshAndLeavesNoEmptyOneForAnAudit) {
  const Workspace here;
  PackageBuilder builder;
  here.write("Content/SM_Test.uasset", builder.build(bed(), builder.box({0, 0, 0}, {100, 40, 20})));
  const Path layout = here.write("room.layout.xml",
                                 R"(<layout version="1"><place asset="Content/SM_Test.uasset"/></layout>)");
  const auto shelf = std::make_shared<Shelf>();
  for (const bool is_a_survey : {true, false}) {
    Project project([=](const Path&) { return ImportSettings{.for_a_survey = is_a_survey}; }, shelf);
    const Body& placed = project.definition(layout)->instances.at(0).target->bodies.at(0);
    EXPECT_EQ(placed.art->empty(), is_a_survey);
    EXPECT_EQ(placed.colliders.empty(), is_a_survey);
  }
}

RC_GTEST_PROP(Uasset, RotatorsConvertBothWays, ()) {
  const Mat3 axes = any_rotation();
  RC_ASSERT(uasset::axes_of_rotator(uasset::rotator_of_axes(axes)).isApprox(axes, 1e-6));
  RC_ASSERT(uasset::axes_of_rotator({30, 0, 0})(2, 0) > 0.49 &&
            uasset::axes_of_rotator({0, 0, 30})(2, 1) < -0.49);
}

TEST(Uasset, TheArtOfRealUnreal4PackagesIsWhereTheirCollisionIs) {
  size_t with_both = 0;
  size_t together = 0;
  const std::vector<Path> paths = shared_assets("corpus/uasset");
  if (paths.empty()) GTEST_SKIP() << "HULLCHECK_SHARED is not set";
  for (const Path& path : paths) {
    if (const std::string cause = refusal_of(path, read_file(path)); !cause.empty()) {
      EXPECT_THAT(cause, testing::AnyOf(HasSubstr("the package holds"), HasSubstr("Git LFS"))) << path;
      continue;
    }
    const Body body = import_file(path).bodies.at(0);
    if (body.art->empty() || collision_bounds(body).isEmpty()) continue;
    ++with_both;
    together += collision_bounds(body).intersects(body.art->bounds()) ? 1 : 0;
  }
  EXPECT_GT(with_both, 10);
  EXPECT_GE(together, 0.9 * with_both);  // A few really are misaligned.
}

TEST(Uasset, DeliberateAndUnknownCollisionIsNotMissing) {
  PackageBuilder b;
  EXPECT_EQ(faults_in(import_bytes("a.uasset", b.build(tv, ""))), "warning missing-collision");
  EXPECT_EQ(faults_in(import_bytes("a.uasset", b.build(tv, b.tag("CollisionTraceFlag", "ByteProperty",
                                                                 b.name("CTF_UseComplexAsSimple"))))),
            "");
  const Asset unknown =
      import_bytes("a.uasset", b.build(tv, b.nested("AggGeom", b.array_of_one("LevelSetElems", ""))));
  EXPECT_EQ(faults_in(unknown), "");
  EXPECT_THAT(unknown.notes.at(0), HasSubstr("LevelSetElems are unsupported"));
}

TEST(Uasset, EachKindOfBadPackageHasItsOwnMessage) {
  const auto with_number = [](size_t at, int32_t number) {
    return refusal_of("a.uasset", razor_tv(false).replace(at, 4, packed(number)));
  };
  EXPECT_THAT(with_number(12, 0), HasSubstr("cooked"));
  EXPECT_THAT(with_number(12, 300), HasSubstr("too old"));
  EXPECT_THAT(with_number(4, -10), HasSubstr("newer than 5.7"));
  EXPECT_THAT(refusal_of("a.uasset", "version https://git-lfs.github.com/spec/v1"), HasSubstr("Git LFS"));
  for (const bool ue5 : {false, true}) {
    const std::string whole = razor_tv(ue5);
    EXPECT_EQ(refusal_of("a.uasset", whole), "");
    for (size_t length = 1; length < whole.size(); length += 37)
      EXPECT_THAT(refusal_of("a.uasset", whole.substr(0, length)), HasSubstr("truncated"));
  }
}

TEST(Uasset, OneThatLostItsTailIsUnreadableWhateverItHolds) {
  const Workspace here;
  for (const std::string type : {"StaticMesh", "Texture2D"}) {
    PackageBuilder builder;
    const std::string whole = builder.build(tv, builder.box({0, 0, 35}, {120, 2, 70}), "", type);
    const std::string start = whole.substr(0, whole.size() - 4);
    here.write(type + "_whole.uasset", whole);
    here.write(type + "_cut.uasset", start);
    here.write(type + "_zeroed.uasset", start + zeros(4));
  }
  const Json report = here.run("fix . --format json").json();
  std::vector<std::string> statuses;
  for (const Json& file : report["files"]) statuses.push_back(file["status"]);
  EXPECT_THAT(statuses, testing::ElementsAre("unreadable", "audited", "unreadable",  // Cut, whole, zeroed.
                                             "unreadable", "skipped", "unreadable"));
  EXPECT_THAT(here.run("audit Texture2D_zeroed.uasset").out, HasSubstr("ends in zeros"));
}

TEST(Uasset, APackageWithNoMeshOrClassIsSkipped) {
  PackageBuilder builder;
  const std::string bytes = builder.build(tv, "", "", "Texture2D");
  EXPECT_THROW(import_bytes("a.uasset", bytes), NotAnAsset);
  EXPECT_EQ(refusal_of("a.uasset", bytes), "the package holds no static mesh");
}

TEST(Uasset, AFlatBoxIsSolidAndPivotsOnItsCentre) {
  PackageBuilder builder;
  const Asset asset = import_bytes("a.uasset", builder.build(tv, builder.box({10, 20, 30}, {100, 100, 0})));
  const Shape& shape = asset.bodies.at(0).colliders.at(0).shape;
  EXPECT_TRUE(shape.flat_is_solid);
  EXPECT_TRUE(shape.pivot.isApprox(Vec3(0.1, 0.3, 0.2)));
}

TEST(Uasset, AContentFolderIsAuditedAndNeverWritten) {
  const Workspace here;
  PackageBuilder builder{true};
  here.write("Content/T_Wood.uasset", builder.build(tv, "", "", "Texture2D"));
  here.write("Content/Bed.uasset", builder.build(bed(), builder.box({0, 0, 55}, {160, 210, 110})));
  here.write("Content/Props/TV.uasset", razor_tv(true));
  const std::string text = here.run("audit Content").out;
  EXPECT_THAT(text, testing::AllOf(
                        HasSubstr("/Game/Props/TV"), HasSubstr("error thin-plate  Boxes[0] is 2.0 cm"),
                        HasSubstr("note full-bounds-box"), HasSubstr("1 skipped"), Not(HasSubstr("T_Wood")),
                        HasSubstr("2 files: The render mesh could not be read")));
  const Outcome fix = here.run("fix Content --write");
  EXPECT_THAT(fix.out, HasSubstr("Center (0, 0, 35), Rotation (roll 0, pitch 0, yaw 0), X 120, Y 8, Z 70"));
  EXPECT_EQ(fix.code, 1);
  EXPECT_EQ(here.read("Content/Props/TV.uasset"), razor_tv(true));
}

TEST(Uasset, AMatchingSourceGivesTheArtAndTakesTheFix) {
  const Workspace here;
  const std::string md5 =
      here.shell("md5sum < " + here.copy_fixture("tv_razor_z_up.fbx", "Source/deep/TV.fbx").string())
          .out.substr(0, 32);
  here.write("Content/TV.uasset",
             razor_tv(true, R"([{"RelativeFilename": "C:\\Art\\TV.fbx", "FileMD5": ")" + md5 + "\"}]"));
  const auto triangles = [&](const std::string& flags) {
    return here.run("inspect Content --format json " + flags)
        .json()["files"][0]["bodies"][0]["render"]["triangles"];
  };
  EXPECT_EQ(triangles(""), 0);
  EXPECT_EQ(triangles("--source-root Source"), 12);
  EXPECT_THAT(here.run("fix Content --source-root Source --write").out, HasSubstr("reimport"));
  EXPECT_EQ(here.run("audit Source").code, 0);
  EXPECT_EQ(triangles("--source-root Source"), 0);  // Its MD5 has changed.
}

// A package whose source is not there yet; `source.bin` is what it was imported from.
struct AwaitedSource : Workspace {
  AwaitedSource() {
    const std::string md5 =
        shell("md5sum < " + text_of(copy_fixture("tv_razor_z_up.fbx", "source.bin"))).out.substr(0, 32);
    write("Content/TV.uasset",
          razor_tv(true, R"([{"RelativeFilename": "C:\\Art\\TV.fbx", "FileMD5": ")" + md5 + "\"}]"));
    write("Source/other.txt", "");
  }
};

TEST(Uasset, ResultsAreCachedUnderASourceRootUntilASourceAppears) {
  const AwaitedSource here;
  here.copy_fixture("crate_sound.glb", "Content/crate.glb");
  const std::string command = "audit Content --source-root Source";
  EXPECT_THAT(here.run(command).out, HasSubstr("could not be read"));
  const std::string entries = here.shell("ls -i ~/.cache/hullcheck/results").out;
  EXPECT_EQ(std::ranges::count(entries, '\n'), 2);
  here.run(command);
  EXPECT_EQ(here.shell("ls -i ~/.cache/hullcheck/results").out, entries);  // Neither was written again.
  here.write("Source/new/TV.fbx", here.read("source.bin"));
  EXPECT_THAT(here.run(command).out, Not(HasSubstr("could not be read")));
}

TEST(Uasset, EachRunInOneProcessListsTheSourceRootAfresh) {
  const AwaitedSource here;
  const auto notes = [&] {
    Configuration configuration({.flags = {{"source_root", text_of(here.path / "Source"), "test"}}});
    return run_batch(Task::audit, plan_batch({}, discover({here.path / "Content"}).inputs, configuration))
        .files.at(0)
        .notes;
  };
  EXPECT_EQ(notes().size(), 1);
  here.write("Source/new/TV.fbx", here.read("source.bin"));
  EXPECT_EQ(notes().size(), 0);
}

TEST(Uasset, AnExcludedSourceIsLeftAlone) {
  const AwaitedSource here;
  here.write("Source/TV.fbx", here.read("source.bin"));
  here.write("hullcheck.toml", "exclude = ['Source/**']");
  EXPECT_THAT(here.run("fix Content --source-root Source --write").out, HasSubstr("1 for the Unreal editor"));
  EXPECT_EQ(here.read("Source/TV.fbx"), here.read("source.bin"));
}

}  // namespace
}  // namespace hullcheck::test
