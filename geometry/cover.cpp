#include "geometry/cover.h"

namespace hullcheck {

void Cover::add(size_t id, const Solid& solid) {
  parts_.push_back({id, &solid, &solid.surface, solid.bounds});
  bounds_.extend(solid.bounds);
}

void Cover::add_mesh(size_t id, const Mesh& mesh, const Solid* convex) {
  parts_.push_back({id, convex, &mesh, bounds_of(mesh.points), true});
  bounds_.extend(parts_.back().bounds);
}

const SurfaceIndex& Cover::index_of(const Part& part) {
  if (!part.index) part.index = std::make_shared<const SurfaceIndex>(*part.surface);
  return *part.index;
}

Mesh Cover::surface() const {
  Mesh all;
  for (const Part& part : parts_) append(all, *part.surface);
  return all;
}

double Cover::gap_to(const Vec3& point, double near) const {
  double gap = infinity;
  for (const Part& part : parts_) {
    const double at_least = part.bounds.exteriorDistance(point);
    if (at_least >= gap) continue;
    if (part.solid != nullptr) {
      gap = std::min(gap, std::max(at_least, height_above(*part.solid, point)));
    } else {
      gap = std::min(gap, index_of(part).nearest(point).value_or(SurfaceHit{infinity}).distance);
    }
    if (gap <= near) return gap;
  }
  const auto encloses_it = [&](const Part& part) {
    return part.solid == nullptr && part.bounds.contains(point) && index_of(part).encloses(point);
  };
  return std::ranges::any_of(parts_, encloses_it) ? 0 : gap;
}

bool Cover::is_inside_another(const Vec3& point, const Part& own) const {
  return std::ranges::any_of(parts_, [&](const Part& part) {
    return &part != &own && part.solid != nullptr && part.bounds.contains(point) &&
           contains(*part.solid, point);
  });
}

std::vector<Cover::Crossing> Cover::crossings(const Vec3& origin, const Vec3& direction,
                                              double length) const {
  std::vector<Crossing> found;
  const Bounds reach = Bounds(origin).extend(origin + length * direction);
  for (const Part& part : parts_) {
    if (!padded(part.bounds, 1e-6).intersects(reach)) continue;
    if (part.is_hollow) {
      for (const SurfaceHit& hit : index_of(part).hits(origin, direction, length))
        found.push_back({{hit.distance, hit.distance}, part.id});
    } else if (const Interval along = line_through(part.solid->planes, origin, direction);
               !along.empty() && shared_length(along, {0, length}) > 0) {
      found.push_back({along, part.id});
    }
  }
  return found;
}

}  // namespace hullcheck
