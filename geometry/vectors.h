// The vector types. Everything is in doubles and metres, right-handed, with Y up.
#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

namespace hullcheck {

using Vec3 = Eigen::Vector3d;
using Mat3 = Eigen::Matrix3d;
using Transform = Eigen::Affine3d;
using Bounds = Eigen::AlignedBox3d;

constexpr double infinity = std::numeric_limits<double>::infinity();
inline const Vec3 up{0, 1, 0};

constexpr double radians(double angle) { return angle * std::numbers::pi / 180; }
constexpr double degrees(double angle) { return angle * 180 / std::numbers::pi; }

inline Mat3 rotation_about(const Vec3& unit_axis, double angle) {
  return Eigen::AngleAxisd(angle, unit_axis).toRotationMatrix();
}

// The scale factor, if the matrix scales uniformly. The matrix may also rotate and mirror.
inline std::optional<double> even_scale(const Mat3& linear, double tolerance) {
  const double scale = linear.colwise().norm().mean();
  const bool is_even = (linear.transpose() * linear).isApprox(Mat3::Identity() * scale * scale, tolerance);
  return is_even ? std::optional(scale) : std::nullopt;
}

// A plane, which also stands for the half-space where `height` is zero or less.
struct Plane {
  Vec3 normal;
  double offset = 0;

  double height(const Vec3& point) const { return normal.dot(point) - offset; }
  Plane flipped() const { return {-normal, -offset}; }
};

// A range of numbers; empty until something is added.
struct Interval {
  double low = infinity;
  double high = -infinity;

  bool empty() const { return low > high; }
  double length() const { return empty() ? 0 : high - low; }
  double middle() const { return (low + high) / 2; }
  void extend(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

// The length of the overlap. It is negative if there is a gap between the intervals.
inline double shared_length(const Interval& a, const Interval& b) {
  return std::min(a.high, b.high) - std::max(a.low, b.low);
}

inline Interval extent_along(std::span<const Vec3> points, const Vec3& direction) {
  Interval extent;
  for (const Vec3& point : points) extent.extend(direction.dot(point));
  return extent;
}

inline Bounds bounds_of(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3& point : points) bounds.extend(point);
  return bounds;
}

// The AABB of the transformed corners. After a rotation, it is looser than the AABB of the transformed
// content.
inline Bounds transformed(const Bounds& bounds, const Transform& transform) {
  return bounds.isEmpty() ? bounds : bounds.transformed(transform);
}

inline Bounds padded(const Bounds& bounds, double margin) {
  if (bounds.isEmpty()) return bounds;
  return {bounds.min() - Vec3::Constant(margin), bounds.max() + Vec3::Constant(margin)};
}

}  // namespace hullcheck
