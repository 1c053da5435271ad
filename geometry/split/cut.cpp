#include "geometry/split/cut.h"

#include <map>

#include "geometry/prop_frame.h"

namespace hullcheck::split {
namespace {

constexpr double lies_in_cut = 0.05;  // Cells; a face this near a cut is on it, not across it.

// Slices the polygon at `cuts`, and passes each part to `take` with the number of cuts below that part. A
// face that lies in a cut plane goes to the side that is behind the face.
template <class Take>
void slice(const Polygon& polygon, const Vec3& direction, std::span<const double> cuts, Take take) {
  const Interval extent = extent_along(polygon, direction);
  const auto first =
      static_cast<size_t>(std::ranges::upper_bound(cuts, extent.low + lies_in_cut) - cuts.begin());
  const auto last =
      static_cast<size_t>(std::ranges::lower_bound(cuts, extent.high - lies_in_cut) - cuts.begin());
  if (last <= first) {
    take(last < first && polygon_area(polygon).dot(direction) > 0 ? last : first, polygon);
    return;
  }
  Polygon rest = polygon;
  for (size_t cut = first; cut < last; ++cut) {
    take(cut, clipped(rest, {direction, cuts[cut]}));
    rest = clipped(rest, {-direction, -cuts[cut]});
  }
  take(last, rest);
}

// Where a modeller would cut: at the largest faces that are perpendicular to `direction`, and at even steps
// between. Maps each position to its share of the area of all such faces.
std::map<double, double> places_to_cut(const Patch& patch, const Vec3& direction) {
  constexpr size_t most_faces = 10;
  constexpr int even_steps = 10;
  Interval extent;
  std::map<long, std::pair<double, double>> faces;  // Area, and place.
  double total = 0;
  for (const Polygon& polygon : patch.polygons) {
    const Interval own = extent_along(polygon, direction);
    extent.extend(own.low);
    extent.extend(own.high);
    if (own.length() > lies_in_cut) continue;
    const double area = polygon_area(polygon).norm();
    auto& [sum, place] = faces[std::lround(own.middle() / lies_in_cut)];
    sum += area;
    place = own.middle();
    total += area;
  }
  std::vector<std::pair<double, double>> by_area;
  by_area.reserve(faces.size());
  for (const auto& [key, face] : faces) by_area.push_back(face);
  std::ranges::sort(by_area, std::greater{});

  std::map<double, double> places;
  const auto add = [&](double place, double share, double apart) {
    const auto next = places.lower_bound(place - apart);
    const bool crowded = next != places.end() && next->first < place + apart;
    if (!crowded && place > extent.low + apart && place < extent.high - apart) places[place] = share;
  };
  for (const auto& [area, place] : by_area) {
    if (places.size() < most_faces && area > 0) add(place, area / total, 3 * lies_in_cut);
  }
  for (int i = 1; i < even_steps; ++i) add(extent.low + extent.length() * i / even_steps, 0, 0.75);
  return places;
}

// The prop's cut directions, plus the patch's two longest principal axes. A cut across the longest axis
// halves a curved wall.
std::vector<Vec3> directions_to_cut(const Patch& patch, const BlockedSpace& waste) {
  std::vector<Vec3> directions = waste.cut_directions();
  Moments moments;
  for (const Polygon& polygon : patch.polygons) {
    // Subdivide each triangle into four, because a long triangle's centroid alone does not show its length.
    for (size_t i = 2; i < polygon.size(); ++i) {
      const Corners c{polygon[0], polygon[i - 1], polygon[i]};
      const Corners m{(c[1] + c[2]) / 2, (c[2] + c[0]) / 2, (c[0] + c[1]) / 2};
      for (const Corners& part :
           {m, Corners{c[0], m[2], m[1]}, Corners{c[1], m[0], m[2]}, Corners{c[2], m[1], m[0]}})
        moments.add(part);
    }
  }
  const Mat3 axes = moments.axes();
  for (const int axis : {0, 1}) {
    const auto is_alike = [&](const Vec3& known) {
      return std::abs(known.dot(axes.col(axis))) > std::cos(radians(8));
    };
    if (std::ranges::none_of(directions, is_alike)) directions.emplace_back(axes.col(axis));
  }
  return directions;
}

struct Cut {
  Plane plane;
  double score = infinity;  // The waste that it leaves, less any bonus.
};

Cut best_cut_along(const Patch& patch, const Vec3& direction, const BlockedSpace& waste, double to_beat) {
  // Favours cuts along large faces. They leave clean pieces, but often show no gain until the next cut.
  constexpr double face_bonus = 0.25;
  const std::map<double, double> places = places_to_cut(patch, direction);
  std::vector<double> cuts;
  cuts.reserve(places.size());
  for (const auto& [place, share] : places) cuts.push_back(place);
  std::vector<KDop> layers(cuts.size() + 1);
  for (const Polygon& polygon : patch.polygons) {
    slice(polygon, direction, cuts, [&](size_t layer, const Polygon& part) {
      for (const Vec3& point : part) waste.extend(layers[layer], point);
    });
  }
  std::vector<KDop> above = layers;
  for (size_t i = cuts.size(); i-- > 0;) above[i].extend(above[i + 1]);
  Cut best;
  KDop below;
  for (size_t i = 0; i < cuts.size(); ++i) {
    below.extend(layers[i]);
    if (below.empty() || above[i + 1].empty()) continue;
    double score = waste.of(below) - face_bonus * places.at(cuts[i]) * patch.waste;
    if (score < to_beat) score += waste.of(above[i + 1]);
    if (score < to_beat) {
      best = {{direction, cuts[i]}, score};
      to_beat = score;
    }
  }
  return best;
}

}  // namespace

Vec3 polygon_area(const Polygon& polygon) {
  Vec3 area = Vec3::Zero();
  for (size_t i = 2; i < polygon.size(); ++i) area += area_vector({polygon[0], polygon[i - 1], polygon[i]});
  return area;
}

Patch make_patch(std::vector<Polygon> polygons, const BlockedSpace& waste) {
  Patch patch{std::move(polygons)};
  for (const Polygon& polygon : patch.polygons) {
    for (const Vec3& point : polygon) waste.extend(patch.envelope, point);
  }
  patch.waste = waste.of(patch.envelope);
  return patch;
}

Patch with_its_image(Patch patch, const Mirror& mirror, const BlockedSpace& waste) {
  const Transform image = mirror.transform();
  for (Polygon polygon : std::vector(patch.polygons)) {
    for (Vec3& point : polygon) point = image * point;
    patch.polygons.emplace_back(polygon.rbegin(), polygon.rend());
  }
  return make_patch(std::move(patch.polygons), waste);
}

Halves halves_of(const Patch& patch, const Plane& plane, const BlockedSpace& waste) {
  std::array<std::vector<Polygon>, 2> sides;
  for (const Polygon& polygon : patch.polygons) {
    slice(polygon, plane.normal, {&plane.offset, 1},
          [&](size_t side, const Polygon& part) { sides.at(side).push_back(part); });
  }
  return {make_patch(std::move(sides[0]), waste), make_patch(std::move(sides[1]), waste)};
}

std::optional<Halves> cut_in_two(const Patch& patch, const BlockedSpace& waste) {
  Cut best;
  for (const Vec3& direction : directions_to_cut(patch, waste)) {
    if (const Cut cut = best_cut_along(patch, direction, waste, best.score); cut.score < best.score)
      best = cut;
  }
  if (best.score == infinity) return std::nullopt;
  return halves_of(patch, best.plane, waste);
}

}  // namespace hullcheck::split
