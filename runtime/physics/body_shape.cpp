#include "runtime/physics/body_shape.h"

#include <Eigen/Eigenvalues>

#include "runtime/physics/bullet.h"

namespace hullcheck::runtime {

Transform to_mass_frame(const Body& body) {
  const Solids solids = blocking_solids(body);
  const Vec3 centre = mass_of(solids).centre;
  const Mat3 tensor = inertia_of(solids, centre);
  Mat3 axes = Mat3::Identity();  // Keep the file's axes if they are principal: a cube's could be any.
  if (!tensor.isDiagonal(1e-4)) {
    Eigen::SelfAdjointEigenSolver<Mat3> solver;
    solver.computeDirect(tensor);
    axes = axes_from(solver.eigenvectors().col(0), solver.eigenvectors().col(1));
  }
  return Transform(axes.transpose()) * Eigen::Translation3d(-centre);
}

BodyShape::BodyShape(const Body& source, size_t index, const Transform& local)
    : body(index), to_local(local), parts_(std::make_shared<Parts>()) {
  for (const Collider& collider : source.colliders) {
    if (collider.cooked.ok() && collider.blocks()) add(collider);
  }
  const Mat3 tensor = inertia_of(blocking_solids(source), local.inverse(Eigen::Isometry).translation());
  inertia = (local.linear() * tensor * local.linear().transpose()).diagonal();
}

bool BodyShape::empty() const { return parts_->shapes.empty(); }

bool BodyShape::can_move() const { return !empty() && parts_->meshes.empty(); }

void BodyShape::list_faces() {
  for (const std::unique_ptr<btCollisionShape>& shape : parts_->shapes) list_faces_of(*shape);
}

void BodyShape::add(const Collider& collider) {
  auto& [meshes, shapes, compound] = *parts_;
  const Solid* solid = collider.solid();
  const std::optional<Round>& round = collider.cooked.round;
  Transform pose = Transform::Identity();
  if (collider.shape.kind == ShapeKind::mesh) {
    btTriangleMesh& mesh = *meshes.emplace_back(std::make_unique<btTriangleMesh>());
    for (const Triangle& triangle : collider.shape.mesh.triangles) {
      const Corners c = collider.shape.mesh.corners(triangle);
      mesh.addTriangle(to_bullet(c[0]), to_bullet(c[1]), to_bullet(c[2]));
    }
    shapes.push_back(std::make_unique<btBvhTriangleMeshShape>(&mesh, true));
  } else if (round && collider.shape.kind != ShapeKind::cylinder) {
    pose.translation() = solid->centre;
    const std::array ends{to_bullet(Vec3(round->bottom - solid->centre)),
                          to_bullet(Vec3(round->top - solid->centre))};
    const std::array radii{round->bottom_radius, round->top_radius};
    shapes.push_back(std::make_unique<btMultiSphereShape>(ends.data(), radii.data(), 2));
  } else if (const std::optional<Box> box = as_box(*solid)) {
    pose = Eigen::Translation3d(box->centre) * box->axes;
    shapes.push_back(std::make_unique<btBoxShape>(to_bullet(Vec3(box->size / 2))));
  } else {
    pose.translation() = solid->centre;
    auto hull = std::make_unique<btConvexHullShape>();
    for (const Vec3& point : solid->surface.points)
      hull->addPoint(to_bullet(Vec3(point - solid->centre)), false);
    hull->setMargin(collision_margin);
    hull->recalcLocalAabb();
    shapes.push_back(std::move(hull));
  }
  shapes.back()->setMargin(collision_margin);
  compound.addChildShape(to_bullet(to_local * pose), shapes.back().get());
  for (const Vec3& point : (solid != nullptr ? solid->surface : collider.shape.mesh).points)
    bounds.extend(to_local * point);
  volume += solid != nullptr ? solid->volume : 0;
}

}  // namespace hullcheck::runtime
