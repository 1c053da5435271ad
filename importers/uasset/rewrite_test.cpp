// Patching packages in memory, and rewriting them.
#include "importers/uasset/rewrite.h"

#include "base/blake3.h"
#include "fuzz/targets.h"
#include "importers/uasset/mesh_package.h"
#include "importers/uasset/tag_writer.h"
#include "importers/uasset/test_support.h"

namespace hullcheck::test::rewriting {
namespace {

using namespace uasset;

const Path file = "/nonexistent/Content/SM_Test.uasset";

// Unreal 4.16, 4.21, 4.27, 5.0, 5.3, 5.4, 5.6 and 5.7.
PackageBuilder any_builder() {
  const auto [v4, v5] = *rc::gen::elementOf(std::vector<std::pair<int32_t, int32_t>>{
      {513, 0}, {517, 0}, {522, 0}, {522, 1004}, {522, 1009}, {522, 1012}, {522, 1017}, {522, 1018}});
  return {v5 > 0, v5, v4};
}

size_t any_count(size_t most) { return static_cast<size_t>(any_between(0, static_cast<double>(most) + 1)); }

std::string any_package(PackageBuilder builder) {
  std::vector<std::string> boxes(any_count(3));
  for (std::string& box : boxes)
    box = builder.box_members(any_point(-99, 99), any_point(5, 99), any_point(-80, 80));
  std::vector<std::string> hulls(any_count(2));
  for (std::string& hull : hulls)
    hull = builder.hull_members(transformed(any_solid().surface, from_unreal().inverse()).points);
  const std::string arrays = (boxes.empty() ? "" : builder.structs("BoxElems", boxes)) +
                             (hulls.empty() ? "" : builder.structs("ConvexElems", hulls));
  return builder.build(tv, arrays.empty() ? "" : builder.nested("AggGeom", arrays));
}

Shape any_shape() {
  const Vec3 centre = any_point(-2, 2);
  const double radius = any_between(0.05, 1);
  switch (any_count(3)) {
    case 0:
      return box_shape({centre, any_rotation(), any_point(0.05, 2)});
    case 1:
      return round_shape(ShapeKind::sphere, {centre, centre, radius, radius});
    case 2:
      return round_shape(ShapeKind::capsule, {centre, centre + any_rotation().col(0), radius, radius});
    default:
      return hull_shape(any_solid());
  }
}

Project project_of(const std::string& bytes) {
  Project project;
  project.files.replace(file, share(bytes));
  return project;
}

const Body& body_in(Project& project) { return project.definition(file)->bodies.at(0); }

PatchedEdits add(Project& project, const Shape& shape) {
  return project.patch({{{}, Action::add, shape, body_in(project).site}});
}

// Returns the bounds that the colliders should then have, in any order.
std::vector<Bounds> patch_anyhow(Project& project) {
  const Body body = body_in(project);
  Edits edits{{{}, Action::add, any_shape(), body.site}};
  std::vector<Bounds> wanted{cook(edits[0].local).bounds};
  for (const Collider& collider : body.colliders) {
    const size_t fate = any_count(2);
    if (fate == 0) wanted.push_back(collider.cooked.bounds);
    if (fate == 1) edits.push_back({collider.site, Action::remove, {}, body.site});
    if (fate != 2) continue;
    edits.push_back({collider.site, Action::replace, any_shape(), body.site});
    wanted.push_back(cook(edits.back().local).bounds);
  }
  project.patch(edits);
  return wanted;
}

std::string refusal_to_rewrite(const std::string& bytes) {
  Project project = project_of(bytes);
  try {
    add(project, box_shape({.size = {1, 1, 1}}));
    rewrite_package(file, project);
  } catch (const WriteError& error) {
    return error.what();
  }
  return "";
}

RC_GTEST_PROP(UassetRewrite, AnyEditsReadBackFromTheCopy, ()) {
  const std::string original = any_package(any_builder());
  Project project = project_of(original);
  patch_anyhow(project);
  const std::vector<Bounds> wanted = patch_anyhow(project);
  RC_ASSERT(*project.files.held(file) == original);

  const std::string bytes = rewrite_package(file, project);
  RC_ASSERT(bytes == rewrite_package(file, project));
  Project copy = project_of(bytes);
  const std::vector<Collider> colliders = body_in(copy).colliders;
  RC_ASSERT(colliders.size() == wanted.size());
  for (const Bounds& bounds : wanted) {
    RC_ASSERT(std::ranges::any_of(colliders, [&](const Collider& collider) {
      return (collider.cooked.bounds.min() - bounds.min()).norm() +
                 (collider.cooked.bounds.max() - bounds.max()).norm() <
             1e-4;
    }));
  }
  RC_ASSERT(refusal_to_rewrite(bytes).empty());  // A rewritten package can be rewritten again.
}

RC_GTEST_PROP(UassetRewrite, EverySectionIsStillWhereItsOffsetSays, ()) {
  Project project = project_of(any_package(any_builder()));
  const size_t count = patch_anyhow(project).size();
  const std::string bytes = rewrite_package(file, project);
  Project copy = project_of(bytes);
  const MeshPackage opened(file, copy);
  const Package& package = opened.package;

  size_t end = package.header_size;
  for (const Export& entry : package.exports) {
    RC_ASSERT(entry.offset == end);
    end += entry.size;
  }
  RC_ASSERT(end == static_cast<size_t>(package.bulk_start) && end + int_size == bytes.size());
  for (const Field& field : package.places.name_counts)
    RC_ASSERT(load_number<uint32_t>(&bytes[field.at]) == package.names.size());
  const size_t thumbnail = load_number<uint32_t>(&bytes[package.places.registry - int_size]);
  RC_ASSERT(bytes.substr(thumbnail, 7) == "picture");
  RC_ASSERT(bytes.substr(0, package.header_size)
                .ends_with(counted("CollisionPrims") + counted(std::to_string(count))));
  if (package.v4 >= 521)
    RC_ASSERT(load_number<uint64_t>(&bytes[package.places.registry]) == package.header_size);
  if (package.v5 >= 1010)
    RC_ASSERT(load_number<uint64_t>(&bytes[opened.setup.entry->properties_end_field.at]) + int_size ==
              opened.setup.rest.position);
  RC_ASSERT(opened.mesh.properties.is_on("bCustomizedCollision"));
  RC_ASSERT(bytes.find(std::string(guid_size, 'g')) == std::string::npos);
  if (package.v5 < 1016) return;
  const auto hash = blake3_of(std::string(bytes).replace(24, 20, zeros(20)));
  RC_ASSERT(bytes.substr(24, 20) == std::string(hash.begin(), hash.begin() + 20));
}

RC_GTEST_PROP(UassetRewrite, ADamagedPackageIsRewrittenOrRefused, ()) {
  const std::string whole = any_package(any_builder());
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::string bytes = whole;
    bytes[any_count(bytes.size() - 1)] = static_cast<char>(any_count(255));
    fuzz::run("uasset", bytes);
  }
}

RC_GTEST_PROP(UassetPatch, ABoxThatIsSquareToTheMeshIsWrittenUnturned, ()) {
  Mat3 axes = Mat3::Identity();
  for (int axis = 0; axis < 3; ++axis)
    axes = rotation_about(Vec3::Unit(axis), radians(90) * static_cast<double>(any_count(3))) * axes;
  Shape shape = box_shape({any_point(-2, 2), axes, any_point(0.05, 2)});
  shape.mesh = rounded_to_floats(shape.mesh);
  Project project = project_of(PackageBuilder().build(tv, ""));
  RC_ASSERT(add(project, shape).at(0).editor_values.find("(roll 0, pitch 0, yaw 0)") != std::string::npos);
  const std::vector<Vec3> corners = body_in(project).colliders.at(0).shape.mesh.points;
  RC_ASSERT((corners[4] - corners[0]).normalized().isApprox(Vec3::UnitX(), 1e-12));
  RC_ASSERT((corners[1] - corners[0]).normalized().isApprox(up, 1e-12));
}

TEST(UassetRewrite, ShapesKeepTheirSettingsAndPassThemToTheirPieces) {
  PackageBuilder b{true};
  const auto named_box = [&](const std::string& name) {
    return b.box_members({0, 0, 35}, {120, 2, 70}) + b.number("RestOffset", 3) +
           b.tag("Name", "NameProperty", name);
  };
  const std::string leg_2 = b.name("Leg").replace(4, 4, packed(3));
  Project project = project_of(
      b.build(tv, b.nested("AggGeom", b.structs("BoxElems", {named_box(leg_2), named_box(b.name("Top"))}))));
  const Body body = body_in(project);
  const PatchedEdits patched =
      project.patch({{body.colliders[1].site, Action::replace, hull_shape(solid_of(tv[0])), body.site}});
  EXPECT_EQ(patched.at(0).name, "Convex Elements[0]");
  Project copy = project_of(rewrite_package(file, project));
  const MeshPackage opened(file, copy);
  EXPECT_EQ(opened.stored.at(0).members.word("Name"), "Leg_2");
  EXPECT_EQ(opened.stored.at(1).members.word("Name"), "Top");
  EXPECT_EQ(opened.stored.at(1).members.number("RestOffset"), 3);
}

TEST(UassetRewrite, ANewNameGetsTheHashesThatTheEditorGivesIt) {
  const Package package{.v4 = 522, .names = {"boolproperty"}};
  TagWriter tags(package);
  tags.flag("bCustomizedCollision", true);
  EXPECT_EQ(tags.added_name_entries(),
            counted("bCustomizedCollision") + packed(uint16_t{0xB423}, uint16_t{0x28D5}));
}

TEST(UassetRewrite, AnythingUnfamiliarIsRefusedWithItsReason) {
  const auto with_setup = [](PackageBuilder builder,
                             const std::function<std::string(PackageBuilder&)>& setup) {
    return refusal_to_rewrite(builder.build(tv, setup(builder)));
  };
  const auto box = [](PackageBuilder& b) { return b.box({0, 0, 0}, {9, 9, 9}); };
  const auto box_with = [&](const std::function<std::string(PackageBuilder&)>& member) {
    return with_setup({}, [&](PackageBuilder& b) {
      return b.nested("AggGeom", b.array_of_one("BoxElems", b.box_members({0, 0, 0}, {9, 9, 9}) + member(b)));
    });
  };
  EXPECT_EQ(with_setup({}, box), "");
  EXPECT_THAT(with_setup({.v4 = 511}, box), HasSubstr("older than 4.16"));
  EXPECT_THAT(with_setup({true, 1010}, box), HasSubstr("between two releases"));
  EXPECT_THAT(with_setup({.record_class = "StudioData"}, box), HasSubstr("class StudioData"));
  EXPECT_THAT(
      with_setup({},
                 [](PackageBuilder& b) { return b.nested("AggGeom", b.array_of_one("LevelSetElems", "")); }),
      HasSubstr("kind LevelSetElems"));
  EXPECT_THAT(box_with([](PackageBuilder& b) { return b.vector("Skew", Vec3::Zero()); }),
              HasSubstr("a member, Skew,"));
  EXPECT_THAT(box_with([](PackageBuilder& b) { return b.tag("RestOffset", "FloatProperty", packed(1.0)); }),
              HasSubstr("does not give the same bytes"));
  std::string with_resources = razor_tv(true);
  const Field last = read_package(with_resources).places.offsets.back();
  EXPECT_THAT(refusal_to_rewrite(with_resources.replace(last.at, last.size, packed(900))),
              HasSubstr("data resources"));
}

TEST(UassetPatch, AMeshThatCollidesByItsTrianglesGetsNoShapes) {
  PackageBuilder b;
  EXPECT_THAT(refusal_to_rewrite(
                  b.build(tv, b.tag("CollisionTraceFlag", "ByteProperty", b.name("CTF_UseComplexAsSimple")))),
              HasSubstr("new shapes would have no effect"));
}

TEST(UassetPatch, EditsThatWereMadeForOtherShapesAreRefused) {
  Project project = project_of(razor_tv(false));
  add(project, box_shape({.size = {1, 1, 1}}));
  Project other = project_of(PackageBuilder().build(tv, ""));
  other.files.set_pending(file, project.files.pending(file));
  EXPECT_THROW(other.definition(file), ReadError);
}

TEST(UassetRewrite, RealPackagesAreRewrittenOrTooOld) {
  const std::vector<Path> paths = shared_assets("corpus/uasset");
  if (paths.empty()) GTEST_SKIP() << "HULLCHECK_SHARED is not set";
  size_t rewritten = 0;
  for (const Path& path : paths) {
    if (path.extension() != ".uasset" || !refusal_of(path, read_file(path)).empty() ||
        import_file(path).states_every_role)
      continue;
    const std::string cause = refusal_to_rewrite(read_file(path));
    rewritten += cause.empty() ? 1 : 0;
    EXPECT_THAT(cause, testing::AnyOf("", HasSubstr("older than 4.16"), HasSubstr("no effect"))) << path;
  }
  EXPECT_GT(rewritten, 30);
}

}  // namespace
}  // namespace hullcheck::test::rewriting
