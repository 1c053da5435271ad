#include "importers/test_support.h"

namespace hullcheck::test {
namespace {

// Makes a unit cube of each name, and returns the name of the body that gets the last cube's collision.
std::string owner_among(const std::vector<std::string>& names) {
  Parts parts;
  for (const std::string& name : names) parts.emplace_back(name, block(1, 1, 1));
  for (const Body& body : asset_of(parts).bodies) {
    if (!body.colliders.empty()) return body.art->empty() ? "nothing" : body.name;
  }
  return "no collider";
}

TEST(Binding, FollowsUnrealsNames) {
  EXPECT_EQ(owner_among({"Wall", "UCX_Wall"}), "Wall");
  EXPECT_EQ(owner_among({"Wall", "MCDCX_wall_07"}), "Wall");
  EXPECT_EQ(owner_among({"Wall", "Wall_01", "UBX_Wall_01"}), "Wall_01");
  EXPECT_EQ(owner_among({"Wall_02", "UCX_Wall"}), "Wall_02");
  EXPECT_EQ(owner_among({"Wall", "UCX_Wall_00.001"}), "Wall");
  EXPECT_EQ(owner_among({"Wall", "Wall.001", "UCX_Wall.001_00"}), "Wall.001");
  EXPECT_EQ(owner_among({"Wall", "Wall.001", "UCX_Wall_00.001"}), "Wall.001");
  EXPECT_EQ(owner_among({"set:Wall", "set:UCX_Wall_00"}), "set:Wall");
  EXPECT_EQ(owner_among({"Wall_LOD1", "Wall_LOD0", "UCX_Wall_00"}), "Wall_LOD0");
  EXPECT_EQ(owner_among({"벽", "UCX_벽_00"}), "벽");
  EXPECT_EQ(owner_among({"Wall", "UCX_Wal_00"}), "nothing");
  EXPECT_EQ(owner_among({"SM_USP_Gun"}), "no collider");
}

TEST(Binding, FollowsGodotsSuffixes) {
  EXPECT_EQ(owner_among({"Wall", "Wall-convcolonly"}), "Wall");
  EXPECT_EQ(owner_among({"Wall_col_02"}), "Wall_col_02");
  EXPECT_EQ(owner_among({"Wall-COL.001"}), "Wall-COL.001");
  EXPECT_EQ(owner_among({"Wall-col-2"}), "no collider");
  EXPECT_EQ(owner_among({"Protocol"}), "no collider");
  EXPECT_EQ(asset_of({{"Ball-rigid", block(1, 1, 1)}}).bodies.at(0).role, Role::dynamic);
  EXPECT_TRUE(asset_of({{"Guide-noimp", block(1, 1, 1)}}).bodies.empty());
}

TEST(Binding, PlaceDecidesBetweenMeshesOfOneName) {
  const Bounds far = block(1, 1, 1).translated(Vec3(5, 0, 0));
  const Asset asset = asset_of({{"Crate", block(1, 1, 1)}, {"Crate", far}, {"UCX_Crate_00", far}});
  EXPECT_EQ(asset.bodies.at(1).colliders.size(), 1);
}

TEST(Binding, CoarserLevelsOfDetailAreNotBodies) {
  EXPECT_EQ(asset_of({{"Rock_LOD0", block(1, 1, 1)}, {"Rock_LOD1", block(1, 1, 1)}}).bodies.size(), 1);
}

TEST(Binding, IslandsAreCollidersUnlessFused) {
  const Parts parts{{"Bed", bed()}, {"UCX_Bed", bed()}};
  EXPECT_EQ(asset_of(parts).bodies.at(0).colliders.at(1).name, "UCX_Bed#2");
  EXPECT_EQ(asset_of(parts, {.one_hull_per_ucx = true}).bodies.at(0).colliders.size(), 1);
}

}  // namespace
}  // namespace hullcheck::test
