// The distances from art to collision and from collision to art. Each is measured on first use.
#pragma once

#include "geometry/art.h"
#include "geometry/cover.h"

namespace hullcheck {

// A sample point on the art or on the collision. `gap` is its distance from the other surface.
struct Spot {
  Vec3 point;
  Vec3 normal;
  double area = 0;  // The surface area that this sample represents.
  double gap = 0;
  size_t id = 0;  // For a spot on the collision, the id of its Cover::Part.
};
using Spots = std::vector<Spot>;

inline bool is_level(const Vec3& normal) { return normal.y() > std::cos(radians(10)) * normal.norm(); }
inline bool is_upright(const Vec3& normal) {
  return std::abs(normal.y()) < std::sin(radians(10)) * normal.norm();
}

double total_area(const Spots& spots);
double mean_gap(const Spots& spots);
double gap_over(const Spots& spots, double share);  // The gap that this share of the area exceeds.
std::vector<Vec3> points_of(const Spots& spots);

// Spots spread over the collision, except where one part is inside another. Their gaps are left at 0.
Spots outer_spots(const Cover& cover, size_t count);

// How far a point is outside the art.
double gap_to_art(const Art& art, const Vec3& point);

class Mismatch {
 public:
  // `is_exact` means that the render mesh is the collider, so no art can lack collision.
  Mismatch(const Art& own_art, Cover own_cover, bool is_exact)
      : art(own_art), cover(std::move(own_cover)), is_exact_(is_exact) {}

  bool is_exact() const { return is_exact_; }
  bool may_have_bare_art() const;  // A quick test that rules out uncovered art for most props.

  // Spots on the art, with their distances to the collision. Floors and walls are sampled separately, and
  // more densely.
  const Spots& bare() const;
  const Spots& proud() const;  // Spots on the collision, with their distances to the art.

  const Art& art;
  const Cover cover;

 private:
  bool is_exact_;
  mutable std::optional<bool> may_have_bare_art_;
  mutable std::optional<Spots> bare_;
  mutable std::optional<Spots> proud_;
};

// The vertices of the art's triangles, after clipping to the inside of all the planes.
std::vector<Vec3> art_inside(const Art& art, std::span<const Plane> planes, const Bounds& bounds);

}  // namespace hullcheck
