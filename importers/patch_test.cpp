#include <regex>

#include "importers/fbx/objects.h"
#include "importers/format.h"
#include "importers/gltf/document.h"
#include "importers/gltf/json_splice.h"
#include "model/change.h"
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

std::string edited(const Path& name, std::string bytes, const Changes& changes) {
  Project project;
  project.files.replace(name, share(std::move(bytes)));
  const World world(project.definition(name));
  Edits edits;
  for (const Change& change : changes) edits.push_back(edit_for(change, world));
  format_of(name)->patch(name, edits, project);
  return *project.files.read(name);
}

const Changes resize_remove_and_add{{Action::replace, 0, 0, box_shape(box_of(block(1, 1, 1)))},
                                    {Action::remove, 0, 1},
                                    {Action::add, 0, 0, box_shape(box_of(block(1, 1, 1, 2)))}};

TEST(Writers, WithNoEditTheBytesAreTheSame) {
  std::vector<Path> paths = shared_assets("corpus");
  for (const auto& entry : std::filesystem::directory_iterator(fixture(""))) paths.push_back(entry.path());
  size_t compared = 0;
  for (const Path& path : paths) {
    if (!std::regex_match(path.extension().string(), std::regex(".fbx|.glb|.gltf", std::regex::icase)))
      continue;
    const std::string bytes = read_file(path);
    if (const std::string cause = refusal_of(path, bytes); !cause.empty()) {
      EXPECT_THAT(cause, testing::HasSubstr("from before 2011")) << path;
      continue;
    }
    EXPECT_TRUE(edited(path, bytes, {}) == bytes) << path;
    ++compared;
  }
  EXPECT_GT(compared, 70);  // The fixtures alone exceed this count.
}

RC_GTEST_PROP(Writers, ShapesReadBackWhereTheyWerePut, ()) {
  const Parts parts = moved({{"TV", block(1.2, 0.7, 0.08)},
                             {"UCX_TV", Slabs{block(1, 1, 0.02), block(1, 1, 0.02), block(2, 2, 2, 5)}}},
                            any_motion_or_mirror());
  const auto form = *rc::gen::element(FbxForm::binary, FbxForm::wide, FbxForm::big_endian, FbxForm::ascii);
  const auto [name, bytes] = *rc::gen::element<std::pair<std::string, std::string>>(
      std::pair("a.fbx", fbx_of(parts, form, 2.54, true)), std::pair("a.glb", glb_of(parts)),
      std::pair("a.gltf", gltf_of(parts).dump(2)));
  const Solid solid = any_solid();
  const Asset before = import_bytes(name, bytes);
  const Asset after = import_bytes(
      name, edited(name, bytes, {{Action::remove, 0, 1}, {Action::add, 0, 0, hull_shape(solid)}}));
  RC_ASSERT(after.bodies.size() == 1U);
  const std::vector<Collider>& colliders = after.bodies[0].colliders;
  RC_ASSERT(after.bodies[0].art->mesh() == before.bodies[0].art->mesh());
  RC_ASSERT(colliders.size() == 3U);
  RC_ASSERT(colliders[1].shape.mesh == before.bodies[0].colliders[2].shape.mesh);
  RC_ASSERT(colliders[2].name == "UCX_TV_00");
  RC_ASSERT(intersection_over_union(*colliders[2].solid(), solid) > 0.999);
  RC_ASSERT(enclosed_volume(colliders[2].shape.mesh) > 0);
}

std::string flattened(const fbx::Record& record) {
  std::string text = fmt::format("{}{}{}{{", record.lead, record.name, record.values);
  for (const fbx::Record& child : record.children) text += flattened(child);
  return text + "}";
}

TEST(FbxWriter, KeepsEveryOtherRecordAndLeavesNothingDangling) {
  for (const char* name : {"tv_razor_doubled.fbx", "tv_razor_doubled_ascii.FBX"}) {
    const fbx::Document before = fbx::parse(share(read_file(fixture(name))));
    const fbx::Document after = fbx::parse(share(edited(name, *before.source, resize_remove_and_add)));
    const fbx::Objects objects = fbx::index_objects(after);
    for (const auto& [id, object] : fbx::index_objects(before)) {
      if (id == 0 || object.name.starts_with("UBX_")) continue;
      EXPECT_EQ(flattened(*objects.at(id).record), flattened(*object.record));
    }
    for (const fbx::Record& record : before.root.children) {
      if (record.name == "Objects" || record.name == "Connections")
        continue;  // The counts in Definitions even out.
      EXPECT_EQ(flattened(*after.root.find(record.name)), flattened(record));
    }
    for (const fbx::Record& connection : after.root.find("Connections")->children) {
      const auto values = fbx::values_of(after, connection);
      EXPECT_TRUE(objects.contains(fbx::integer_at(values, 1)) &&
                  objects.contains(fbx::integer_at(values, 2)));
    }
    EXPECT_EQ(objects.size(), fbx::index_objects(before).size());
    EXPECT_EQ(after.footer.substr(0, 16), before.footer.substr(0, 16));
    EXPECT_TRUE(after.footer.empty() || after.source->size() % 16 == before.source->size() % 16);
  }
}

TEST(FbxWriter, KeepsCommentsAndLineEnds) {
  const std::string name = "bed_swallows_mattress_ascii.FBX";
  const std::string text =
      edited(name, read_file(fixture(name)), {{Action::add, 0, 0, box_shape(box_of(block(1, 1, 1)))}});
  EXPECT_TRUE(text.starts_with("; FBX 7.4.0 project file\r\n"));
  EXPECT_EQ(std::ranges::count(text, '\r'), std::ranges::count(text, '\n'));
  EXPECT_THAT(text,
              testing::HasSubstr(", \"Model::UBX_SM_Mattress_01\", \"Mesh\" {\r\n\t\tVersion: 232\r\n"));
}

TEST(Writers, SharedGeometryIsCopiedNotEdited) {
  const Parts parts = fitted("Crate", {block(1, 1, 1)});
  Json json = gltf_of(parts);
  json["nodes"][1]["mesh"] = 0;
  const std::string text =
      std::regex_replace(fbx_of(parts, FbxForm::ascii), std::regex("\"OO\", 5, 4"), "\"OO\", 3, 4");
  for (const auto& [name, bytes] : {std::pair("a.gltf", json.dump()), std::pair("a.fbx", text)}) {
    const Asset after =
        import_bytes(name, edited(name, bytes, {{Action::replace, 0, 0, box_shape(box_of(block(2, 2, 2)))}}));
    EXPECT_NEAR(after.bodies.at(0).art->bounds().volume(), 1, 1e-6);
    EXPECT_NEAR(after.bodies.at(0).colliders.at(0).solid()->volume, 8, 1e-6);
  }
}

TEST(Writers, ARemovedCollidersChildrenStay) {
  Parts parts = doubled_tv() + Parts{{"Knob", block(0.1, 0.1, 0.1, 3)}};
  parts[3].parent = 2;
  for (const auto& [name, bytes] : {std::pair("a.glb", glb_of(parts)), std::pair("a.fbx", fbx_of(parts))}) {
    const Asset after = import_bytes(name, edited(name, bytes, {{Action::remove, 0, 1}}));
    EXPECT_EQ(after.bodies.at(0).colliders.size(), 1);
    EXPECT_EQ(after.bodies.at(1).name, "Knob");
  }
}

TEST(Writers, ANewNameBindsToNoOtherMesh) {
  const Parts parts{{"Wall", block(1, 1, 1)}, {"Wall_00", block(1, 1, 1)}, {"UBX_Wall_01", block(1, 1, 1)}};
  const Asset after = import_bytes(
      "a.glb", edited("a.glb", glb_of(parts), {{Action::add, 0, 0, box_shape(box_of(block(2, 2, 2)))}}));
  EXPECT_EQ(after.bodies.at(0).colliders.at(1).name, "UBX_Wall_02");
}

TEST(GltfWriter, RenumbersOnlyWhereEveryExtensionIsKnown) {
  Json json = gltf_of(doubled_tv() + Parts{{"Lamp", block(1, 1, 1, 5)}});
  json["animations"] = Json::parse(
      R"([{"channels": [{"sampler": 0, "target": {"node": 3}}], "samplers": [{"input": 6, "output": 6}]}])");
  const Json tidy = Json::parse(edited("a.gltf", json.dump(), {{Action::remove, 0, 1}}));
  EXPECT_EQ(
      tidy["nodes"].size() + tidy["meshes"].size() + tidy["accessors"].size() + tidy["bufferViews"].size(),
      3 + 3 + 6 + 6);
  EXPECT_EQ(tidy["animations"][0]["channels"][0]["target"]["node"], 2);
  EXPECT_EQ(tidy["animations"][0]["samplers"][0]["input"], 4);

  json["nodes"][3]["extensions"]["ACME_follow"]["node"] = 3;
  const Json kept = Json::parse(edited("a.gltf", json.dump(), {{Action::remove, 0, 1}}));
  EXPECT_EQ(kept["nodes"][3], json["nodes"][3]);
  EXPECT_EQ(kept["accessors"], json["accessors"]);
  EXPECT_EQ(import_bytes("a.gltf", kept.dump()).bodies.at(0).colliders.size(), 1);
}

TEST(GltfWriter, OldBufferBytesKeepTheirPlaces) {
  const Path name = "tv_razor_doubled.glb";
  const gltf::Document before = gltf::parse(name, share(read_file(fixture(text_of(name)))), {});
  const gltf::Document after =
      gltf::parse(name, share(edited(name, *before.source, resize_remove_and_add)), {});
  EXPECT_TRUE(after.binary_chunk.value().starts_with(before.binary_chunk.value()));
  EXPECT_EQ(after.json["materials"], before.json["materials"]);
  EXPECT_EQ(after.json["accessors"][after.json["accessors"].size() - 2]["max"], Json({0.5, 1, 0.5}));
}

TEST(JsonSplice, KeepsTheSpellingOfWhatDidNotChange) {
  const std::string text = "\xEF\xBB\xBF{\r\n\t\"a\" : [1.50, 2e0, 3],\r\n\t\"b\" : \"\\u00e9\"\r\n}\r\n";
  Json after = Json::parse(text);
  after["a"].erase(1);
  after["c"]["d"] = true;
  EXPECT_EQ(splice_json(text, Json::parse(text), after),
            "\xEF\xBB\xBF{\r\n\t\"a\" : [1.50, 3],\r\n\t\"b\" : \"\\u00e9\",\r\n\t\"c\" : {\r\n\t\t\"d\": "
            "true\r\n\t}\r\n}\r\n");
}

RC_GTEST_PROP(JsonSplice, AlwaysGivesTheNewValue,
              (const std::vector<std::vector<int8_t>>& old_list,
               const std::vector<std::vector<int8_t>>& new_list)) {
  const Json before{{"x\"]", old_list}, {"gone", 1}};
  const Json after{{"x\"]", new_list}, {"new", old_list}};
  RC_ASSERT(Json::parse(splice_json(before.dump(*rc::gen::inRange(-1, 4)), before, after)) == after);
}

TEST(FbxWriter, ARemovedColliderLeavesItsPoseAndTakesItsCurves) {
  std::string text = read_file(fixture("tv_razor_doubled_ascii.FBX"));
  const Asset asset = import_bytes("a.fbx", text);
  const NodeId kept = address_of(asset.bodies.at(0).colliders.at(0).site).node;
  const NodeId gone = address_of(asset.bodies.at(0).colliders.at(1).site).node;
  text.insert(text.find('\n', text.find("\nObjects:") + 1), fmt::format(R"(
    Pose: 7, "Pose::Bind", "BindPose" {{
      NbPoseNodes: 2
      PoseNode:  {{
        Node: {}
      }}
      PoseNode:  {{
        Node: {}
      }}
    }}
    AnimationCurveNode: 8, "AnimCurveNode::T", "" {{
    }})",
                                                                        kept, gone));
  text.insert(text.find('\n', text.find("\nConnections:") + 1),
              fmt::format("\n\tC: \"OP\",8,{}, \"Lcl Translation\"", gone));
  const std::string written = edited("a.fbx", text, {{Action::remove, 0, 1}});
  EXPECT_THAT(written, testing::HasSubstr("NbPoseNodes: 1"));
  EXPECT_EQ(written.find(std::to_string(gone)), std::string::npos);
  EXPECT_EQ(written.find("AnimCurveNode::T"), std::string::npos);
}

}  // namespace
}  // namespace hullcheck::test
