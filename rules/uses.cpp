#include "rules/uses.h"

#include "geometry/units.h"

namespace hullcheck {
namespace {

// "Line 3 of room.layout.xml places crate.fbx at a scale of 1 x 1 x 0.01, as a dynamic body"
std::string describe_use(const Use& use) {
  const Instance& instance = *use.first;
  std::vector<std::string> ways;
  if (!is_same_stretch(use.stretch, Mat3::Identity())) {
    const Vec3 scale = use.stretch.colwise().norm();
    ways.push_back(even_scale(use.stretch, 1e-6) ? fmt::format("at a scale of {:.4g}", scale.x())
                                                 : fmt::format("at a scale of {:.4g} x {:.4g} x {:.4g}",
                                                               scale.x(), scale.y(), scale.z()));
  }
  if (const Role role = instance.overrides.applied_to(Role::unknown); role != Role::unknown)
    ways.push_back(fmt::format("as a {} body", name_of(role)));
  const std::string label =
      instance.line == 0 && !instance.name.empty() ? fmt::format(" ({})", instance.name) : "";
  return fmt::format(
      "{}{} places {}{} {}", instance.line > 0 ? fmt::format("line {} of ", instance.line) : "",
      instance.site.file.filename(), instance.target->file.filename(), label, fmt::join(ways, " and "));
}

using SizeClass = std::array<int, 3>;

SizeClass size_class_of(const Mat3& stretch) {
  constexpr double step = 1.5;  // From one class to the next, along each axis.
  SizeClass size{};
  for (int axis = 0; axis < 3; ++axis)
    size.at(axis) = static_cast<int>(std::lround(std::log(stretch.col(axis).norm()) / std::log(step)));
  return size;
}

}  // namespace

bool is_level_scenery(const Instance& instance) {
  const Role role = instance.overrides.role;
  return instance.overrides.engine != Engine::any &&
         (role == Role::unknown ? instance.target->totals.dynamic_bodies == 0 : role != Role::dynamic);
}

std::vector<Use> distinct_uses(const Asset& scene, const InstanceGroups& groups) {
  std::vector<Use> uses;
  std::map<std::tuple<const Asset*, std::set<size_t>, SizeClass>, std::vector<size_t>> by_target;
  size_t first_body = scene.bodies.size();
  for (const Instance& instance : scene.instances) {
    const Mat3 stretch = stretch_of(instance.transform);
    const auto group = groups.find(&instance - scene.instances.data());
    std::vector<size_t>& known =
        by_target[{instance.target.get(), group != groups.end() ? group->second : std::set<size_t>(),
                   size_class_of(stretch)}];
    auto same = std::ranges::find_if(known, [&](size_t i) {
      return uses[i].first->overrides == instance.overrides &&
             (is_level_scenery(instance) || is_same_stretch(uses[i].stretch, stretch));
    });
    if (same == known.end()) {
      same = known.insert(same, uses.size());
      uses.push_back({&instance, first_body, stretch});
    }
    ++uses[*same].count;
    first_body += instance.target->totals.bodies;
  }
  return uses;
}

Asset variant_of(const Asset& definition, const Mat3& stretch, const Overrides& overrides) {
  Asset variant = definition;
  const bool keeps_its_shape = is_same_stretch(stretch, Mat3::Identity());
  for (Body& body : variant.bodies) {
    const std::shared_ptr<const Art> art = body.art;
    body = placed(body, Transform(stretch), overrides);
    if (keeps_its_shape) body.art = art;  // Reuses its cached grids.
  }
  for (Instance& instance : variant.instances) {
    instance.transform = Transform(stretch) * instance.transform;
    instance.overrides = instance.overrides.within(overrides);
  }
  return variant;
}

Finding seen_in_scene(Finding finding, const Use& use) {
  finding.body += use.first_body;
  if (finding.other_body) *finding.other_body += use.first_body;
  finding.uses *= use.count;
  if (finding.inherited) return finding;

  const Transform rigid = use.first->transform * Transform(use.stretch.inverse());
  for (Vec3& point : finding.evidence.line) point = rigid * point;
  for (Vec3& point : finding.evidence.spots) point = rigid * point;
  if (auto* way = std::get_if<Doorway>(&finding.diagnosis))
    *way = {rigid * way->sill, rigid.linear() * way->along, way->width, way->height, way->depth};
  if (auto* ledge = std::get_if<Ledge>(&finding.diagnosis)) {
    const Vec3 normal = rigid.linear() * ledge->flush.normal;
    ledge->flush = {normal, ledge->flush.offset + normal.dot(rigid.translation())};
  }
  if (auto* flight = std::get_if<Flight>(&finding.diagnosis)) {
    flight->foot = rigid * flight->foot;
    flight->along = rigid.linear() * flight->along;
    for (Vec3& edge : flight->edges) edge = rigid * edge;
  }
  finding.measured["placements"] = static_cast<double>(finding.uses);
  finding.use = describe_use(use);
  return finding;
}

}  // namespace hullcheck
