// Unreal 5's render meshes, and the decoders that they need.
#include <zlib.h>

#include "audit/test_support.h"
#include "base/blake3.h"
#include "base/text.h"
#include "importers/uasset/package.h"

namespace hullcheck::test::render_mesh {
namespace {

using testing::AllOf;

template <class... Numbers>
std::string little(Numbers... numbers) {
  std::string bytes;
  (append_number(bytes, numbers), ...);
  return bytes;
}

template <class... Numbers>
std::string big(Numbers... numbers) {
  std::string bytes;
  (append_number(bytes, numbers, std::endian::big), ...);
  return bytes;
}

std::string blank(size_t count) { return std::string(count, '\0'); }
std::string text(const std::string& letters) { return little(int32_t(letters.size() + 1)) + letters + '\0'; }

// Encodes a mesh attribute whose values are three-float vectors or integers.
std::string attribute(const std::string& name, bool is_vector, int32_t extent, const std::string& values) {
  const int32_t size = is_vector ? 12 : 4;
  const auto count = int32_t(values.size() / size);
  return text(name) + little(is_vector ? 1 : 4, extent, count / std::max(extent, 1), 1, extent, size, count) +
         values + blank(size + 4);
}

// The first `holes` slots are not in use.
std::string elements(const std::string& kind, int32_t count, const std::string& only_attribute,
                     int32_t holes = 0) {
  std::string bits = blank((count + 31) / 32 * 4);
  for (int32_t slot = holes; slot < count; ++slot) bits[slot / 8] = char(bits[slot / 8] | 1 << slot % 8);
  return text(kind) + little(1, count) + bits + little(holes, count, 1) + only_attribute;
}

// The description has a deleted triangle, corners in the reverse order of the vertices, and enough zeros to
// compress.
std::string description_of(const Mesh& art, int32_t uv_extent = 1) {
  const auto count = uint32_t(art.points.size());
  std::string positions;
  std::string vertices;
  std::string corners = little(-1, -1, -1);
  for (const Vec3& p : art.points)
    positions += little(float(100 * p.x()), float(100 * p.z()), float(100 * p.y()));
  for (uint32_t corner = 0; corner < count; ++corner) vertices += little(count - 1 - corner);
  for (const auto& [a, b, c] : art.triangles) corners += little(count - 1 - a, count - 1 - b, count - 1 - c);
  return little(4) + elements("Vertices", count, attribute("Position ", true, 1, positions)) +
         elements("VertexInstances", count, attribute("VertexIndex", false, 1, vertices)) +
         elements("UVs", 200, attribute("UVCoordinate", false, uv_extent, blank(800))) +
         elements("Triangles", art.triangles.size() + 1, attribute("VertexInstanceIndex", false, 3, corners),
                  1);
}

// The header of a Kraken block that repeats the next byte.
const std::string run_header = "\x8C\x06\x07\xFF\xFF";

struct Buffer {
  std::string raw = description_of(mesh_of(bed()));
  uint8_t method = 3;
  uint8_t block_exponent = 8;
  std::optional<uint64_t> claimed_size{};
  bool compress = true;

  std::string bytes() const {
    constexpr size_t block_size = 256;
    std::string sizes;
    std::string blocks = method == 0 ? raw : "";
    for (size_t at = 0; at < raw.size() && method != 0; at += block_size) {
      std::string block = raw.substr(at, block_size);
      if (compress && block == blank(block_size)) block = run_header + '\0';
      sizes += big(uint32_t(block.size()));
      blocks += block;
    }
    const auto hash = blake3_of(raw);
    const std::string header =
        big(method, uint8_t{3}, uint8_t{3}, block_exponent, uint32_t(sizes.size() / 4),
            claimed_size.value_or(raw.size()), uint64_t(64 + sizes.size() + blocks.size())) +
        std::string(hash.begin(), hash.end()) + sizes;
    const auto crc = uint32_t(crc32_z(0, reinterpret_cast<const Bytef*>(header.data()), header.size()));
    return big(uint32_t{0xB7756362}, crc) + header + blocks;
  }
};

// A static mesh of Unreal 5.4, without collision.
struct MeshPackage {
  std::string buffer = Buffer().bytes();
  uint32_t flags = 0x200;  // 0x200 puts the payload in the trailer. With 0 it follows the exports, as in 5.0.
  uint8_t access = 0;
  int32_t trailer_version = 2;
  double build_scale = 1;
  std::vector<std::string> names{};

  std::string name(const std::string& word) {
    if (std::ranges::count(names, word) == 0) names.push_back(word);
    return little(int32_t(std::ranges::find(names, word) - names.begin()), 0);
  }
  std::string tag(const std::string& key, const std::string& type, const std::string& value) {
    return name(key) + name(type) + little(0, int32_t(value.size())) + '\0' + value;
  }
  std::string object(const std::string& tags) { return '\0' + tags + name("None") + little(0); }

  std::string mesh_export() {
    const std::string scale =
        tag("BuildScale3D", "StructProperty", little(build_scale, build_scale, build_scale));
    const std::string level = tag("StaticMeshDescriptionBulkData", "ObjectProperty", little(2)) +
                              tag("BuildSettings", "StructProperty", scale + name("None"));
    return object(tag("SourceModels", "ArrayProperty", little(1) + level + name("None"))) + blank(10);
  }

  // The trailer's first payload belongs to another object.
  std::string trailer(const std::string& id) const {
    const std::string other = "other payload";
    const std::string table =
        little(2) + blank(49) + id + little(uint64_t(other.size())) + blank(20) + char(access);
    const std::string body = little(uint64_t{0xD1C43B2E80A5F697}, trailer_version,
                                    uint32_t(24 + table.size()), uint64_t(other.size() + buffer.size())) +
                             table + other + buffer;
    return body + little(uint64_t{0x29BFCA045138DE76}, uint64_t(body.size() + 20));
  }

  std::string bytes() {
    constexpr int32_t tables_at = 400;
    constexpr int32_t objects_at = 2000;
    constexpr int64_t payload_at = 3000;
    const std::string id(20, 'i');
    const std::array objects{mesh_export(),
                             object("") + little(flags) + blank(16) + id + little(int64_t{1}, payload_at)};
    const std::string imports = blank(20) + name("StaticMesh") + blank(12);
    std::string exports;
    std::string data;
    for (const std::string& each : objects) {
      exports += little(data.empty() ? -1 : 0, 0, 0, 0) + name("SM_Bed") +
                 little(0, int64_t(each.size()), int64_t(objects_at + data.size())) + blank(68);
      data += each;
    }
    std::string table;
    for (const std::string& each : names) table += text(each) + blank(4);
    const auto imports_at = int32_t(tables_at + table.size());
    std::string file = little(uasset::package_magic, -8, 0, 522, 1012, 0, 0, objects_at, 0, 0) +
                       little(int32_t(names.size()), tables_at) + blank(20) +
                       little(2, int32_t(imports_at + imports.size()), 1, imports_at);
    file.resize(tables_at);
    (file += table + imports + exports).resize(objects_at);
    (file += data).resize(payload_at);
    return file + (flags == 0 ? buffer : trailer(id)) + little(uasset::package_magic);
  }
};

const ImportSettings with_stand_in{.oodle_library = HULLCHECK_OODLE_STAND_IN};
const ImportSettings without_decoder{.oodle_library = "none"};

void expect_the_bed(MeshPackage package, const ImportSettings& settings) {
  const Asset asset = import_bytes("a.uasset", package.bytes(), settings);
  const Art& art = *asset.bodies.at(0).art;
  EXPECT_THAT(asset.notes, testing::IsEmpty());
  EXPECT_EQ(art.mesh().triangles.size(), mesh_of(bed()).triangles.size());
  EXPECT_TRUE(art.bounds().max().isApprox(package.build_scale * around(bed()).max(), 1e-6));
  EXPECT_NEAR(enclosed_volume(art.mesh()) / enclosed_volume(mesh_of(bed())), std::pow(package.build_scale, 3),
              1e-4);
}

std::string note_on(MeshPackage package, const ImportSettings& settings = with_stand_in) {
  return import_bytes("a.uasset", package.bytes(), settings).notes.at(0);
}

std::string refusal_of_buffer(const std::string& buffer, const ImportSettings& settings = with_stand_in) {
  return refusal_of("a.uasset", MeshPackage{buffer}.bytes(), settings);
}

TEST(RenderMesh, IsReadFromTheTrailerOrFromAnOffset) {
  expect_the_bed({}, with_stand_in);
  expect_the_bed({.flags = 0}, with_stand_in);
  expect_the_bed({.build_scale = 2}, with_stand_in);
}

TEST(RenderMesh, NeedsNoDecoderWhereNothingIsCompressed) {
  expect_the_bed({Buffer{.method = 0}.bytes()}, without_decoder);
  expect_the_bed({Buffer{.compress = false}.bytes()}, without_decoder);
}

TEST(RenderMesh, OurOwnDecoderIsFoundAndRecoversFromBadBlocks) {
  if (HULLCHECK_HAS_OOZ == 0) GTEST_SKIP() << "built without ooz";
  expect_the_bed({}, {});
  for (const char* header : {"\x8C\x06\x01\x01\x01", "\xFF\xFF\xFF\xFF\xFF", "\x8C\x0C\x07\x07\x07"}) {
    EXPECT_THAT(refusal_of_buffer(replaced(Buffer().bytes(), run_header, header), {}),
                HasSubstr("does not decompress with libhullcheck-ooz"));
    expect_the_bed({}, {});
  }
}

TEST(RenderMesh, WhatIsOutOfReachLeavesTheFilePartlyChecked) {
  EXPECT_THAT(note_on({}, without_decoder),
              AllOf(HasSubstr(os::is_windows ? "beside the program" : "HULLCHECK_OOZ=ON"),
                    HasSubstr("--oodle-library")));
  EXPECT_THAT(note_on({}, {.oodle_library = fixture("crate_sound.glb")}), HasSubstr("decoder did not load"));
  EXPECT_THAT(note_on({Buffer{.method = 4}.bytes()}), HasSubstr("LZ4"));
  EXPECT_THAT(note_on({.flags = 1}), HasSubstr("virtualised"));
  EXPECT_THAT(note_on({.access = 2}), HasSubstr("virtualised"));
  EXPECT_THAT(note_on({.trailer_version = 3}), HasSubstr("version 3"));
  EXPECT_THAT(note_on({Buffer{description_of(mesh_of(bed()), 0)}.bytes()}), HasSubstr("kind of attribute"));
  EXPECT_THAT(note_on({Buffer{description_of({})}.bytes()}), HasSubstr("no source triangles"));
}

TEST(RenderMesh, EachKindOfDamageHasItsOwnMessage) {
  const auto with_byte = [](size_t at) { return refusal_of_buffer(Buffer().bytes().replace(at, 1, "?")); };
  const size_t run = Buffer().bytes().find(run_header);
  EXPECT_THAT(with_byte(0), HasSubstr("has no header"));
  EXPECT_THAT(with_byte(20), HasSubstr("fails its checksum"));
  EXPECT_THAT(with_byte(run), HasSubstr("does not decompress"));
  EXPECT_THAT(with_byte(run + run_header.size()), HasSubstr("does not match the hash"));
  EXPECT_THAT(refusal_of_buffer(Buffer{.block_exponent = 7}.bytes()), HasSubstr("wrong number of blocks"));
  EXPECT_THAT(refusal_of_buffer(Buffer{.block_exponent = 200}.bytes()), HasSubstr("too large"));
  EXPECT_THAT(refusal_of_buffer(Buffer{little(0)}.bytes()), HasSubstr("lacks vertices"));
  Mesh broken = mesh_of(bed());
  broken.triangles[0][0] = 999;
  EXPECT_THAT(refusal_of_buffer(Buffer{description_of(broken)}.bytes()), HasSubstr("names a vertex"));
}

TEST(RenderMesh, LimitsAreCheckedBeforeAnythingIsDecoded) {
  EXPECT_THAT(refusal_of_buffer(Buffer{.claimed_size = uint64_t{1} << 40}.bytes(), without_decoder),
              HasSubstr("decompressed_mb"));
  EXPECT_THAT(refusal_of_buffer(Buffer{.method = 0}.bytes(), {.limits = {.triangles = 5}}),
              HasSubstr("number of triangles"));
}

TEST(RenderMesh, NoChangedByteGivesOtherTriangles) {
  const std::string whole = MeshPackage().bytes();
  const Mesh right = import_bytes("a.uasset", whole, with_stand_in).bodies.at(0).art->mesh();
  for (size_t at = whole.find(little(uint64_t{0xD1C43B2E80A5F697})); at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = char(~damaged[at]);
    if (!refusal_of("a.uasset", damaged, with_stand_in).empty()) continue;
    const Asset asset = import_bytes("a.uasset", damaged, with_stand_in);
    EXPECT_TRUE(!asset.notes.empty() || asset.bodies.at(0).art->mesh() == right) << at;
  }
}

TEST(RenderMesh, RealPackagesHaveAllTheirTriangles) {
  const std::vector<Path> paths = shared_assets("corpus/uasset");
  if (paths.empty() || HULLCHECK_HAS_OOZ == 0) GTEST_SKIP() << "it needs HULLCHECK_SHARED and ooz";
  for (const Path& path : paths) {
    if (const std::string cause = refusal_of(path, read_file(path)); !cause.empty()) {
      EXPECT_THAT(cause, Not(HasSubstr("mesh data"))) << path;
    } else if (const Asset asset = import_file(path); !asset.editor_path.empty()) {
      EXPECT_THAT(asset.notes, Not(testing::Contains(HasSubstr("render mesh")))) << path;
    }
  }
}

// A project, and a copy of the program that has no decoder beside it.
struct BareProgram : Workspace {
  const std::string in_engine = "/Engine/Binaries/DotNET/AutomationTool/liboo2corelinux64.so.9";
  const std::string stand_in = read_file(HULLCHECK_OODLE_STAND_IN);

  BareProgram() {
    write("Game/Content/Bed.uasset", MeshPackage().bytes());
    shell("mkdir bin && cp '" HULLCHECK_PROGRAM "' bin");
  }
  std::string audit(const std::string& flags = "") const {
    return shell("bin/hullcheck audit Game " + flags).out;
  }
  bool reads_the_art(const std::string& flags = "") const {
    return shell("bin/hullcheck audit Game --require-complete " + flags).code != 3;
  }
};

TEST(OodleLibrary, ACachedResultDoesNotOutliveItsDecoder) {
  const BareProgram here;
  here.write("oodle.so", "Not yet a library.");
  EXPECT_THAT(here.audit("--oodle-library oodle.so"), HasSubstr("did not load"));
  here.write("oodle.so", here.stand_in);
  EXPECT_TRUE(here.reads_the_art("--oodle-library oodle.so"));
  if (here.reads_the_art()) GTEST_SKIP() << "this machine has an engine";
  EXPECT_THAT(here.audit(), HasSubstr("there is no decoder"));
  const Path ours = here.write("bin/libhullcheck-ooz.so", here.stand_in);
  EXPECT_TRUE(here.reads_the_art());
  std::filesystem::remove(ours);
  EXPECT_FALSE(here.reads_the_art());
}

TEST(OodleLibrary, IsFoundInTheUsersEngines) {
  const BareProgram here;
  here.home.write(
      "UnrealEngine/Engine/Source/Programs/Shared/EpicGames.Oodle/Sdk/2.9.10/linux/lib/"
      "liboo2corelinux64.so.9",
      here.stand_in);
  EXPECT_TRUE(here.reads_the_art());
  EXPECT_FALSE(here.reads_the_art("--oodle-library none"));
}

TEST(OodleLibrary, TheProjectsEngineIsTriedFirst) {
  const BareProgram here;
  here.home.write(".config/Epic/UnrealEngine/Install.ini",
                  fmt::format("[Installations]\r\nUE_5.4={0}/one\r\nAB-CD={0}/two\r\n", here.path));
  for (const std::string engine : {"one", "two"}) here.write(engine + here.in_engine, "Not a library.");
  if (here.reads_the_art()) GTEST_SKIP() << "this machine has an engine";
  for (const auto& [association, engine] : {std::pair("{ab-cd}", "/two/"), std::pair("5.4", "/one/")}) {
    here.write("Game/Game.uproject", Json{{"EngineAssociation", association}}.dump());
    EXPECT_THAT(here.audit("--no-cache"), HasSubstr(engine));
  }
  here.write("two" + here.in_engine, here.stand_in);
  EXPECT_TRUE(here.reads_the_art());
}

TEST(OodleLibrary, AProjectCannotNameOne) {
  const BareProgram here;
  here.write("Game" + here.in_engine, "Not a library.");
  for (const std::string& association : {text_of(here.path / "Game"), std::string("."), std::string()}) {
    here.write("Game/Game.uproject", Json{{"EngineAssociation", association}}.dump());
    EXPECT_THAT(here.audit("--no-cache"), Not(HasSubstr("did not load")));
  }
  for (const std::string table : {"", "[[override]]\npaths = ['**']\n"}) {
    here.write("Game/hullcheck.toml", table + "oodle_library = '" HULLCHECK_OODLE_STAND_IN "'");
    for (const std::string flags : {"", "--config Game/hullcheck.toml"}) {
      const Outcome outcome = here.run("audit Game " + flags);
      EXPECT_EQ(outcome.code, 2);
      EXPECT_THAT(outcome.err, HasSubstr("only the command line may set it"));
    }
  }
}

TEST(OodleLibrary, TheEnvironmentNamesOneAndTheFlagWins) {
  needs_linux("Its library is Linux's.");
  const BareProgram here;
  const std::string command = "HULLCHECK_OODLE_LIBRARY=none hullcheck audit Game --require-complete";
  EXPECT_EQ(here.shell(command).code, 3);
  EXPECT_NE(here.shell(command + " --oodle-library '" HULLCHECK_OODLE_STAND_IN "'").code, 3);
  EXPECT_THAT(here.run("audit Game --oodle-library absent.so").err, HasSubstr("expected a library's file"));
}

}  // namespace
}  // namespace hullcheck::test::render_mesh
