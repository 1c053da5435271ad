#include "geometry/test_support.h"
#include "model/change.h"

namespace hullcheck::test {
namespace {

Transform any_placement() { return any_motion_or_mirror() * Eigen::Scaling(any_point(0.2, 3)); }

AssetRef shared(Asset asset) {
  asset.totals = count_totals(asset);
  return std::make_shared<const Asset>(std::move(asset));
}

// Dense enough that placing it moves its hull rather than building another.
AssetRef any_rock() {
  const Solid solid = any_solid();
  const Shape shape{ShapeKind::hull, subdivided(solid.surface)};
  return shared({.bodies = {{.name = "Rock",
                             .art = std::make_shared<Art>(solid.surface),
                             .colliders = {{"Hull", shape, cook(shape)}}}}});
}

RC_GTEST_PROP(Worlds, ANestedBodyIsWhatCookingItInPlaceWouldGive, ()) {
  const AssetRef rock = any_rock();
  const Transform inner = any_placement();
  const Transform outer = any_placement();
  const World world(Asset{.instances = {{shared({.instances = {{rock, inner}}}), outer}}});
  const Cooked expected = cook(transformed(rock->bodies[0].colliders[0].shape, outer * inner));
  RC_PRE(expected.ok());
  const Solid& solid = *world[0].colliders[0].solid();
  const Solid wanted = expected.solid.value();
  RC_ASSERT(std::abs(solid.volume / wanted.volume - 1) < 1e-2);
  RC_ASSERT(std::abs(enclosed_volume(solid.surface) / solid.volume - 1) < 1e-6);
  RC_ASSERT(contains(solid, wanted.centre));
  for (const Vec3& corner : wanted.surface.points) RC_ASSERT(std::abs(height_above(solid, corner)) < 1e-3);
  RC_ASSERT(padded(world.occupants()[0].collision, 1e-9).contains(solid.bounds));
  RC_ASSERT(padded(world.occupants()[0].art, 1e-9).contains(world[0].art->bounds()));
}

RC_GTEST_PROP(Worlds, TurningMirroringAndMovingLeaveTheStretchAlone, ()) {
  const Transform transform = any_placement() * any_placement();
  RC_ASSERT(is_same_stretch(stretch_of(transform), stretch_of(any_motion_or_mirror() * transform)));
  RC_ASSERT(!is_same_stretch(stretch_of(transform), stretch_of(transform * Eigen::Scaling(1.0, 1.001, 1.0))));
  RC_ASSERT(std::abs(even_scale(transform.linear() * stretch_of(transform).inverse(), 1e-6).value() - 1) <
            1e-6);
}

RC_GTEST_PROP(Worlds, AnEditLandsWhereItsChangeWas, ()) {
  const Transform transform = any_placement();
  const World world(Asset{.instances = {{any_rock(), transform}}});
  const Box box{any_point(-1, 1), any_rotation(), any_point(0.2, 1)};
  const Edit edit = edit_for({Action::replace, 0, 0, box_shape(box)}, world);
  RC_ASSERT(intersection_over_union(solid_of(transformed(edit.local.mesh, transform)),
                                    solid_of(box_mesh(box))) > 0.999);
  RC_ASSERT(edit.local.kind == ShapeKind::hull || as_box(solid_of(edit.local.mesh)).has_value());
}

}  // namespace
}  // namespace hullcheck::test
