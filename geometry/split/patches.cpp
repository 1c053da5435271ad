#include "geometry/split/patches.h"

#include "geometry/islands.h"
#include "geometry/split/price.h"

namespace hullcheck::split {
namespace {

double waste_of(const Halves& halves) { return halves[0].waste + halves[1].waste; }

// No single cut opens a barrel, because each half's hull still spans its part of the hollow. So if the best
// cut gains little, it is compared with halving the patch along each axis. The winner is the cut that leaves
// the least waste after one more round of cuts.
std::optional<Halves> cut_looking_ahead(const Patch& patch, const BlockedSpace& waste) {
  constexpr double worth_the_time = 0.01;  // Of the free space.
  constexpr double clear_gain = 0.3;       // Of the patch's waste.
  constexpr double clearly_better = 0.9;   // Halving must win clearly, as the best cut often follows a face.
  std::optional<Halves> best = cut_in_two(patch, waste);
  if (!best || patch.waste < worth_the_time || waste_of(*best) < (1 - clear_gain) * patch.waste) return best;
  const auto waste_a_round_later = [&](const Halves& halves) {
    double total = 0;
    for (const Patch& half : halves) {
      const std::optional<Halves> quarters = cut_in_two(half, waste);
      total += quarters ? waste_of(*quarters) : half.waste;
    }
    return total;
  };
  double least = clearly_better * waste_a_round_later(*best);
  for (int axis = 0; axis < 3; ++axis) {
    Halves halves = halves_of(patch, {Vec3::Unit(axis), patch.envelope.bounds().center()[axis]}, waste);
    if (halves[0].polygons.empty() || halves[1].polygons.empty()) continue;
    if (const double left = waste_a_round_later(halves); left < least) {
      least = left;
      best = std::move(halves);
    }
  }
  return best;
}

// One patch for each connected part, up to `most_parts`. The smallest parts, such as a shelf's books, share
// the last patch.
std::vector<Patch> first_patches(const Mesh& mesh, const BlockedSpace& waste, size_t most_parts) {
  std::vector<std::pair<double, TriangleList>> parts;
  for (TriangleList& part : connected_parts(mesh))
    parts.emplace_back(surface_area(submesh(mesh, part)), std::move(part));
  std::ranges::stable_sort(parts, std::greater{}, &std::pair<double, TriangleList>::first);
  std::vector<std::vector<Polygon>> polygons(std::min(parts.size(), most_parts));
  for (size_t i = 0; i < parts.size(); ++i) {
    for (const uint32_t triangle : parts[i].second) {
      const Corners corners = mesh.corners(mesh.triangles[triangle]);
      polygons[std::min(i, most_parts - 1)].emplace_back(corners.begin(), corners.end());
    }
  }
  std::vector<Patch> patches;
  patches.reserve(polygons.size());
  for (std::vector<Polygon>& part : polygons) patches.push_back(make_patch(std::move(part), waste));
  return patches;
}

}  // namespace

std::vector<Patch> cut_into_patches(const Mesh& mesh, const BlockedSpace& waste, size_t most) {
  constexpr double convex_enough = least_piece_worth / 3;  // A few such patches may make one piece.
  std::vector<Patch> patches = first_patches(mesh, waste, most / 2);
  std::vector<Patch> finished;
  while (!patches.empty() && patches.size() + finished.size() < most) {
    const auto worst = std::ranges::max_element(patches, {}, &Patch::waste);
    if (worst->waste <= convex_enough) break;
    if (auto halves = cut_looking_ahead(*worst, waste)) {
      *worst = std::move(halves->front());
      patches.push_back(std::move(halves->back()));
    } else {
      finished.push_back(std::move(*worst));
      patches.erase(worst);
    }
  }
  std::ranges::move(finished, std::back_inserter(patches));
  return patches;
}

}  // namespace hullcheck::split
