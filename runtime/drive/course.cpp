#include "runtime/drive/course.h"

namespace hullcheck::runtime {

Course course_of(const Stage& stage) {
  constexpr double joint = 0.3;  // m; the widest gap between two pieces of one rail
  constexpr size_t most_pieces = 40;
  const World& scene = stage.scene;
  const Bounds near = padded(stage.art().bounds(), joint);
  std::vector<size_t> pieces{stage.index};
  for (size_t other = 0; other < scene.size() && pieces.size() < most_pieces; ++other) {
    if (other == stage.index || !scene.occupants()[other].art.intersects(near)) continue;
    const Body& body = scene[other];
    const bool is_stacked_kit = body.may_be_kit_piece && body.placement == stage.body().placement &&
                                !placed_together(stage.body(), body, stage.settings.kit_depth);
    if (!body.art->empty() && !may_move(body) && !body.is_kinematic && !is_stacked_kit)
      pieces.push_back(other);
  }
  Course course{stage};
  for (const size_t piece : pieces) {
    course.art.push_back(&scene[piece].art->mesh());
    if (!why_not_simulated(scene[piece]).empty() || stage.shape(piece).empty()) continue;
    course.solid.push_back(piece);
    for (const Collider& collider : scene[piece].colliders) {
      if (collider.blocks() && collider.cooked.ok())
        course.collision.push_back(collider.solid() != nullptr ? &collider.solid()->surface
                                                               : &collider.shape.mesh);
    }
  }
  return course;
}

bool is_continued(const Stage& stage, const Course& course) {
  constexpr double alike = 0.05;  // m
  const Art& own = stage.art();
  return std::ranges::any_of(course.solid, [&](size_t piece) {
    const Art& other = *stage.scene[piece].art;
    const double ahead = std::abs((other.frame().centre - own.frame().centre).dot(own.frame().axes.col(0)));
    return (other.frame().size - own.frame().size).tail<2>().norm() < alike &&
           ahead > (own.frame().size.x() + other.frame().size.x()) / 2 - 2 * alike;
  });
}

Obstruction obstruction_at(const Course& course, const CarTrack& track, const Vec3& point, const Vec3& along,
                           const Vec3& normal) {
  constexpr double near = 0.1;    // m
  constexpr double around = 0.5;  // m; collision may start a little before its art
  constexpr double deep = 0.6;    // m
  const Vec3 band = track.strip.to_local.linear().row(1);
  const Vec3 ahead = band.cross(normal).dot(along) > 0 ? band.cross(normal) : normal.cross(band);
  const Vec3 centre = point + band * (track.strip.region.center().y() - band.dot(point));
  const Transform to_local = Transform(axes_from(ahead, normal.cross(ahead)).transpose()) * moved_to(-centre);
  const auto strip_of = [&](double half_length) {
    const Vec3 corner(half_length, track.strip.region.sizes().y() / 2, deep);
    return Strip{to_local, {-corner, corner}};
  };
  const std::vector<double> collision = relief_of(course.collision, strip_of(near), 5);
  const double ledge = collision.front() == -infinity ? infinity : collision.back() - collision.front();
  constexpr size_t columns = 10;
  const std::vector<double> art = relief_of(course.art, strip_of(around), columns);
  const auto [lowest, highest] = std::ranges::minmax(art);
  if (lowest == -infinity) return {ledge, infinity, infinity};
  Obstruction obstruction{ledge, highest - lowest};
  for (size_t i = 1; i < columns; ++i) {
    const double step = std::abs(art[i] - art[i - 1]);
    if (step > std::tan(radians(gentle_bend)) * 2 * around / columns) obstruction.art_steps += step;
  }
  obstruction.follows_a_dent =
      ledge < infinity && art[columns / 2] > (collision.front() + collision.back()) / 2;
  return obstruction;
}

}  // namespace hullcheck::runtime
