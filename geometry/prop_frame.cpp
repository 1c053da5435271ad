#include "geometry/prop_frame.h"

#include <Eigen/Eigenvalues>

namespace hullcheck {
namespace {

const double same_direction = std::cos(radians(1));  // Far above float noise, below any modelled slant.

// The surface's principal axes, used as the frame of a prop that has no flat sides.
Mat3 principal_axes(const Mesh& mesh) {
  Moments moments;
  for (const Triangle& triangle : mesh.triangles) moments.add(mesh.corners(triangle));
  return moments.axes();
}

double area_along(const Mat3& axes, std::span<const Facing> facings) {
  double area = 0;
  for (const Facing& facing : facings) {
    if ((axes.transpose() * facing.direction).cwiseAbs().maxCoeff() > same_direction) area += facing.area;
  }
  return area;
}

// The frames that align with the most surface area, including near ties.
std::vector<Mat3> best_aligned_frames(const Mesh& mesh) {
  constexpr size_t facings_tried = 12;
  constexpr size_t leading_facings = 4;
  constexpr double least_flat_share = 0.15;  // Under this the prop is organic, and its facets mean little.
  constexpr double nearly = 0.98;
  const std::vector<Facing> facings = main_facings(mesh, facings_tried);
  std::vector<std::pair<double, Mat3>> scored;
  double best = 0;
  for (size_t i = 0; i < std::min(leading_facings, facings.size()); ++i) {
    for (size_t j = i + 1; j < facings.size(); ++j) {
      const Mat3 axes = axes_from(facings[i].direction, facings[j].direction);
      scored.emplace_back(area_along(axes, facings), axes);
      best = std::max(best, scored.back().first);
    }
  }
  const bool organic = best < least_flat_share * surface_area(mesh);
  std::vector<Mat3> frames;
  const auto is_known = [&](const Mat3& axes) {
    return std::ranges::any_of(frames, [&](const Mat3& known) {
      return (known.transpose() * axes).cwiseAbs().colwise().maxCoeff().minCoeff() > same_direction;
    });
  };
  for (const auto& [area, axes] : scored) {
    if (area >= nearly * best && !is_known(axes)) frames.push_back(axes);
  }
  if (frames.empty() || organic) frames.push_back(principal_axes(mesh));
  if (facings.size() == 1) frames = {axes_from(facings[0].direction, frames[0].col(0))};
  return frames;
}

}  // namespace

void Moments::add(const Corners& triangle) {
  if (!origin_) origin_ = triangle[0];
  const double area = area_vector(triangle).norm();
  const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3 - *origin_;
  area_ += area;
  first_ += area * middle;
  second_ += area * middle * middle.transpose();
}

Mat3 Moments::axes() const {
  if (!(area_ > 0)) return Mat3::Identity();
  Eigen::SelfAdjointEigenSolver<Mat3> solver;
  solver.computeDirect(second_ - first_ * first_.transpose() / area_);
  return axes_from(solver.eigenvectors().col(2), solver.eigenvectors().col(1));
}

std::vector<Facing> main_facings(const Mesh& mesh, size_t most) {
  constexpr size_t triangles_tried = 64;  // A flat side that matters holds some of the largest triangles.
  std::vector<Facing> faces;
  faces.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 area = area_vector(mesh.corners(triangle));
    if (const double size = area.norm(); size > 0) faces.push_back({area / size, size});
  }
  // Evenly tessellated sides have no large triangles, so some seeds are taken by area from all over.
  std::vector<Facing> seeds(std::min(triangles_tried, faces.size()));
  std::ranges::partial_sort_copy(faces, seeds, std::greater{}, &Facing::area, &Facing::area);
  for (const SurfaceSample& sample : sample_by_area(mesh, triangles_tried / 2))
    seeds.push_back({sample.normal});

  std::vector<Facing> facings;
  const auto find_facing = [&](const Vec3& direction) {
    return std::ranges::find_if(
        facings, [&](const Facing& f) { return std::abs(f.direction.dot(direction)) > same_direction; });
  };
  for (const Facing& seed : seeds) {
    if (find_facing(seed.direction) == facings.end()) facings.push_back({seed.direction});
  }
  constexpr size_t most_counted = 4096;  // Enough to rank the facings of a dense mesh.
  const size_t stride = 1 + faces.size() / most_counted;
  const double large = seeds.empty() ? 0 : surface_area(mesh) / most_counted;
  for (size_t i = 0; i < faces.size(); ++i) {
    const bool stands_alone = faces[i].area > large;
    if (!stands_alone && i % stride != 0) continue;
    const auto facing = find_facing(faces[i].direction);
    if (facing != facings.end()) facing->area += faces[i].area * (stands_alone ? 1.0 : stride);
  }
  std::ranges::stable_sort(facings, std::greater{}, &Facing::area);
  if (facings.size() > most) facings.erase(facings.begin() + most, facings.end());
  return facings;
}

Box prop_frame(const Mesh& mesh) {
  Box best{.size = Vec3::Constant(infinity)};
  // Padded, so that flat props are compared by area.
  const auto bulk = [](const Box& box) { return (box.size.array() + 0.01).prod(); };
  for (const Mat3& axes : best_aligned_frames(mesh)) {
    const Box box = box_around(mesh.points, axes);
    if (bulk(box) < bulk(best) * (1 - 1e-6)) best = box;
  }
  std::array<int, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater{}, [&](int axis) { return best.size[axis]; });
  return {best.centre, axes_from(best.axes.col(order[0]), best.axes.col(order[1])), best.size(order)};
}

}  // namespace hullcheck
