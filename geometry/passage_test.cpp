// Ways through an opening, against cases whose answer is known.
#include "geometry/passage/search.h"
#include "geometry/test_support.h"

namespace hullcheck::test {
namespace {

Aperture rectangle(double width, double height, double depth = 0.1) {
  return {{-depth / 2, depth / 2}, {0, height}, {-width / 2, width / 2}};
}

WayThrough way_for(const Slabs& prop, const Aperture& aperture, const Mat3& turn = Mat3::Identity()) {
  const Transform centred = turn * Eigen::Translation3d(-around(prop).center());
  return find_way_through(Load(transformed(mesh_of(prop), centred), turn), {&aperture, 1});
}

// Carver's condition: how wide an opening of this height must be to hold a rectangle, at any angle.
double width_to_hold(double long_side, double short_side, double height) {
  if (short_side > height) return infinity;
  if (long_side <= height) return short_side;
  const double diagonal_squared = long_side * long_side + short_side * short_side;
  const double leaning =
      (2 * long_side * short_side * height +
       (long_side * long_side - short_side * short_side) * std::sqrt(diagonal_squared - height * height)) /
      diagonal_squared;
  return std::min(long_side, leaning);
}

// Debrunner and Mani-Levitska proved that a brick passes a hole only if its smallest face does.
RC_GTEST_PROP(Passage, ABoxGoesThroughARectangleIfItsSmallestFaceDoes, ()) {
  std::array sides{any_between(0.05, 1), any_between(0.5, 3), any_between(1, 3)};
  std::ranges::sort(sides);
  const double height = any_between(1.05, 2.2);
  const double needed = width_to_hold(sides[1], sides[0], height);
  const Slabs box{block(sides[2], sides[1], sides[0])};
  const Mat3 turn = any_rotation();
  RC_ASSERT(way_for(box, rectangle(needed + 0.005, height), turn).fits());
  const WayThrough tight = way_for(box, rectangle(needed - 0.005, height), turn);
  RC_ASSERT_FALSE(tight.fits());
  RC_ASSERT(std::abs(tight.width - needed) < 0.005);
}

TEST(Passage, NoWidthHelpsABoxThatIsTooTallOnEverySide) {
  EXPECT_EQ(way_for({block(1.2, 1.2, 1.2)}, rectangle(3, 1)).width, infinity);
}

// To slide straight through, the L-shaped prop would need an opening of 90 cm.
TEST(Passage, AnAngleIsHookedRoundTheFrame) {
  const Slabs angle{slab(0, 1.2, 0, 1.9, 0, 0.1), slab(0, 0.1, 0, 1.9, 0, 1.2)};
  const Aperture door = rectangle(0.5, 2);
  const WayThrough way = way_for(angle, door);
  ASSERT_TRUE(way.fits());
  EXPECT_EQ(way.route.manner, Manner::hooked_round_a_jamb);
  EXPECT_FALSE(way_for({around(angle)}, door).fits());
  EXPECT_FALSE(way_for(angle, rectangle(0.5, 2, 1.5)).fits()) << "A passage leaves no room to turn.";

  // In each pose, the part of the prop that is in the wall must be within the opening.
  const Mesh centred = transformed(mesh_of(angle), Transform(Eigen::Translation3d(-around(angle).center())));
  for (const Transform& pose : poses_on(way.route, wireframe_of(centred, 1000), door)) {
    const Section slice = section_of(wireframe_of(transformed(centred, pose), 1000), door.through);
    if (slice.empty()) continue;
    EXPECT_LE(std::max(-slice.across.low, slice.across.high), 0.25 + fit_tolerance);
    EXPECT_GE(slice.height.low, -fit_tolerance);
    EXPECT_LE(slice.height.high, 2 + fit_tolerance);
  }
}

RC_GTEST_PROP(Passage, ADoorwayIsFoundAndMeasuredHoweverItsWallIsTurned, ()) {
  const double width = any_between(0.45, 2);
  const double height = any_between(1.6, 2.6);
  const double depth = any_between(0.05, 0.6);
  const Slabs wall{slab(-2, 0, 0, 3, 0, depth), slab(width, 4, 0, 3, 0, depth),
                   slab(0, width, height, 3, 0, depth)};
  const Transform place = Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6));
  const Art art(transformed(mesh_of(wall), place));
  const std::vector<Hole> holes = find_holes(art, art);
  RC_ASSERT(holes.size() == 1U);
  RC_ASSERT(holes.front().is_doorway());
  Surround surround(holes.front());
  surround.add(0, art.mesh());
  const Aperture aperture = surround.apertures().at(0);
  RC_ASSERT(std::abs(aperture.across.length() - width) < 1e-3);
  RC_ASSERT(std::abs(aperture.height.length() - height) < 1e-3);
  RC_ASSERT(std::abs(aperture.through.length() - depth) < 1e-3);
}

TEST(Passage, ANicheIsNoHole) {
  Slabs niche = doorway();
  niche.push_back(slab(-2, 2, 0, 3, 0.1, 0.2));
  const Art art(mesh_of(niche));
  EXPECT_THAT(find_holes(art, art), testing::IsEmpty());
}

}  // namespace
}  // namespace hullcheck::test
