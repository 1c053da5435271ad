#include "audit/test_support.h"
#include "importers/uasset/frame.h"
#include "importers/uasset/package.h"

namespace hullcheck::test {
namespace {

template <class... Numbers>
std::string packed(Numbers... numbers) {
  std::string bytes;
  (append_number(bytes, numbers), ...);
  return bytes;
}

std::string zeros(size_t count) { return std::string(count, '\0'); }
std::string counted(const std::string& text) {
  return packed(static_cast<int32_t>(text.size() + 1)) + text + '\0';
}

// A package of Unreal 4.21, or with `ue5` of 5.4, whose tags and vectors differ.
struct PackageBuilder {
  bool ue5 = false;
  std::vector<std::string> names{};

  std::string name(const std::string& text) {
    if (std::ranges::count(names, text) == 0) names.push_back(text);
    return packed(static_cast<int32_t>(std::ranges::find(names, text) - names.begin()), 0);
  }
  std::string tag(const std::string& key, const std::string& type, const std::string& value) {
    const auto size = static_cast<int32_t>(value.size());
    const size_t extra = type == "StructProperty"                            ? 24
                         : type == "ArrayProperty" || type == "ByteProperty" ? 8
                                                                             : 0;
    return name(key) + name(type) + (ue5 ? packed(0, size) : packed(size, 0) + zeros(extra)) + '\0' + value;
  }
  std::string vector(const std::string& key, const Vec3& v) {
    return tag(key, "StructProperty",
               ue5 ? packed(v.x(), v.y(), v.z()) : packed(float(v.x()), float(v.y()), float(v.z())));
  }
  std::string number(const std::string& key, double value) {
    return tag(key, "FloatProperty", packed(float(value)));
  }
  std::string nested(const std::string& key, const std::string& tags) {
    return tag(key, "StructProperty", tags + name("None"));
  }
  std::string array_of_one(const std::string& key, const std::string& tags) {
    return tag(key, "ArrayProperty", packed(1) + (ue5 ? tags + name("None") : nested(key, tags)));
  }
  std::string box(const Vec3& centre, const Vec3& size, const Vec3& rotator = Vec3::Zero()) {
    return nested("AggGeom", array_of_one("BoxElems", vector("Center", centre) + vector("Rotation", rotator) +
                                                          number("X", size.x()) + number("Y", size.y()) +
                                                          number("Z", size.z())));
  }
  std::string object(const std::string& tags) { return zeros(ue5 ? 1 : 0) + tags + name("None") + packed(0); }

  static std::string raw_mesh(const Mesh& art) {
    std::string raw = zeros(16) + packed(static_cast<int32_t>(art.points.size()));
    for (const Vec3& p : art.points)
      raw += packed(float(100 * p.x()), float(100 * p.z()), float(100 * p.y()));
    raw += packed(static_cast<int32_t>(3 * art.triangles.size()));
    for (const auto& [a, b, c] : art.triangles) raw += packed(a, b, c);
    return packed(0, static_cast<int32_t>(raw.size()), static_cast<int32_t>(raw.size()), int64_t{0}) + raw;
  }

  std::string build(const Slabs& art, const std::string& setup, const std::string& source = "",
                    const std::string& type = "StaticMesh") {
    const Transform to_unreal = uasset::from_unreal().inverse();
    const std::string bounds = vector("Origin", to_unreal * around(art).center()) +
                               vector("BoxExtent", to_unreal * Vec3(around(art).sizes() / 2));
    const std::array<std::string, 3> objects{
        object(nested("ExtendedBounds", bounds) + tag("AssetImportData", "ObjectProperty", packed(3))) +
            zeros(6) + packed(2) + zeros(32) + raw_mesh(mesh_of(art)),
        object(setup), counted(source) + object("")};
    const std::string imports = zeros(20) + name(type) + zeros(ue5 ? 12 : 0);
    const std::string mesh_name = name("SM_Test");
    std::string table;
    for (const std::string& each : names) table += counted(each) + zeros(4);
    constexpr int32_t tables_at = 400;
    constexpr int32_t objects_at = 4000;
    std::string exports;
    std::string data;
    for (const std::string& each : objects) {
      exports += packed(data.empty() ? -1 : 0, 0, 0, 0) + mesh_name +
                 packed(0, int64_t(each.size()), int64_t(objects_at + data.size())) + zeros(ue5 ? 68 : 60);
      data += each;
    }
    const auto imports_at = static_cast<int32_t>(tables_at + table.size());
    std::string bytes =
        packed(uasset::package_magic) + (ue5 ? packed(-8, 0, 522, 1012) : packed(-7, 0, 517)) +
        packed(0, 0, objects_at, 0, 0) + packed(static_cast<int32_t>(names.size()), tables_at) +
        zeros(ue5 ? 20 : 12) + packed(3, static_cast<int32_t>(imports_at + imports.size()), 1, imports_at);
    bytes.resize(tables_at);
    bytes += table + imports + exports;
    bytes.resize(objects_at);
    return bytes + data;
  }
};

const Slabs tv{block(1.2, 0.7, 0.08)};
std::string razor_tv(bool ue5, const std::string& source = "") {
  PackageBuilder builder{ue5};
  return builder.build(tv, builder.box({0, 0, 35}, {120, 2, 70}), source);
}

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
    if (!refusal_of(path, read_file(path)).empty()) continue;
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
    for (size_t length = 1; length < whole.size(); length += 37)
      EXPECT_THAT(refusal_of("a.uasset", whole.substr(0, length)), HasSubstr("truncated"));
  }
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

}  // namespace
}  // namespace hullcheck::test
