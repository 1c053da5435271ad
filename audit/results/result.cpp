#include "audit/results/result.h"

#include "audit/results/kinds.h"
#include "base/hash.h"
#include "geometry/box.h"

namespace hullcheck {
namespace {

// The collider's line. If the collider is in another file, the line of the instance that places it.
int line_of(const Finding& finding, const World& world) {
  const Occupant& body = world.occupants()[finding.body];
  const Instance* instance = body.instance ? &world.asset().instances[*body.instance] : nullptr;
  if (instance != nullptr && (!instance->target->is_embedded || finding.other_body)) return instance->line;
  if (finding.colliders.empty() || finding.other_body) return body.definition->line;
  // Point at the last collider, because among duplicates the first is the one to keep.
  return body.definition->colliders[finding.colliders.back()].line;
}

// The asset that a placed body comes from; empty if that is the scene itself.
std::string source_of(const Occupant& occupant, const World& world) {
  if (!occupant.placement) return {};
  const Asset& target = *world.placements()[*occupant.placement].instance->target;
  if (!target.editor_path.empty()) return target.editor_path;
  return target.file == world.asset().file ? "" : text_of(target.file.filename());
}

// Sentences that name the assets behind the finding's bodies, since an actor's label or a node's name does
// not.
std::string origins_of(const Finding& finding, const World& world) {
  const Occupant& body = world.occupants()[finding.body];
  const Occupant& other = world.occupants()[finding.other_body.value_or(finding.body)];
  const std::string first = source_of(body, world);
  const std::string second = finding.other_body ? source_of(other, world) : "";
  if (!world.asset().listing) {
    return (first.empty() ? "" : fmt::format(" {} is {}.", body.name, first)) +
           (second.empty() ? "" : fmt::format(" {} is {}.", other.name, second));
  }
  if (first.empty()) return second.empty() ? "" : fmt::format(" The second comes from {}.", second);
  if (first == second) return fmt::format(" Both come from {}.", first);
  if (!second.empty()) return fmt::format(" They come from {} and {}.", first, second);
  return fmt::format(" {} comes from {}.", finding.other_body ? "The first" : "It", first);
}

Motion motion_of(const Occupant& body) {
  if (body.role == Role::dynamic) return Motion::moves;
  return body.role == Role::unknown && may_move(*body.definition) ? Motion::may_move : Motion::still;
}

double longest_side(const Occupant& body) {
  const Bounds& bounds = body.art.isEmpty() ? body.collision : body.art;
  return bounds.isEmpty() || !bounds.sizes().allFinite() ? 0 : bounds.sizes().maxCoeff();
}

}  // namespace

Vec3 ColliderReport::upright_size() const {
  Vec3 sides = size;
  Eigen::Index upright = 1;
  if (!bounds.isEmpty()) (sides.array() - bounds.sizes().y()).abs().minCoeff(&upright);
  std::swap(sides[1], sides[upright]);
  return sides;
}

std::string definition_key(const Body& body) {
  return hash_of(fmt::format("{}\n{}", absolute_normal(body.site.file), body.site.handle));
}

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 3> names{"audited", "unreadable", "skipped"};
  return names.at(static_cast<size_t>(status));
}

std::string_view name_of(FixState state) {
  constexpr std::array<std::string_view, 4> names{"accepted", "offered", "dropped", "by-hand"};
  return names.at(static_cast<size_t>(state));
}

std::string_view name_of(Grade grade) {
  constexpr std::array<std::string_view, 4> names{"proven", "equivalent", "not-reproduced", "not-simulated"};
  return names.at(static_cast<size_t>(grade));
}

FileResult unreadable(const Input& input, std::string cause) {
  return {.path = text_of(input.path),
          .status = Status::unreadable,
          .cause = std::move(cause),
          .root = text_of(input.root)};
}

std::vector<FindingReport> unanswered_findings(const FileResult& file) {
  std::vector<FindingReport> unanswered = one_by_one(file.repair.remaining);
  for (const FixReport& fix : file.repair.fixes) {
    for (const FindingReport& answer :
         fix.state == FixState::accepted ? std::vector<FindingReport>{} : fix.answers) {
      const auto same = [&](const FindingReport& other) {
        return other.rule == answer.rule && other.problem == answer.problem;
      };
      if (const auto found = std::ranges::find_if(unanswered, same); found != unanswered.end())
        unanswered.erase(found);
    }
  }
  return one_of_each_kind(std::move(unanswered));
}

FindingReport report_of(const Finding& finding, const World& world) {
  const Occupant& body = world.occupants()[finding.body];
  FindingReport report{
      .rule = finding.rule,
      .severity = finding.severity.value_or(Severity::error),
      .body = body.name,
      .other_body = finding.other_body ? world.occupants()[*finding.other_body].name : "",
      .problem = finding.problem,
      .advice = finding.advice,
      .measured = finding.measured,
      .defined_in = text_of(body.definition->site.file),
      .line = line_of(finding, world),
      .uses = finding.uses,
      .body_index = finding.body,
      .motion =
          std::max(motion_of(body), motion_of(world.occupants()[finding.other_body.value_or(finding.body)])),
      .size = longest_side(body),
      .definition = definition_key(*body.definition)};
  if (finding.made_by != MadeBy::file) report.problem += fmt::format(" This happens where {}.", finding.use);
  if (world.asset().states_every_role && finding.made_by == MadeBy::file)
    report.problem += origins_of(finding, world);
  // If a placement's scale causes the fault, the rule's advice would change the asset for every other use
  // too, so it is replaced. In a level, only thickness faults are treated so: a mesh that is scaled up to the
  // size of a table still needs splitting.
  if (finding.made_by == MadeBy::scale &&
      (!world.asset().states_every_role || finding.measured.contains("thickness")))
    report.advice =
        "The asset does not have this fault at its own size. Change the scale, or make an asset of this "
        "size.";
  for (const size_t collider : finding.colliders)
    report.colliders.push_back(body.definition->colliders[collider].name);
  return report;
}

PlacementReport report_of(const ListedPlacement& listed) {
  const Mat3 linear = listed.transform.linear();
  PlacementReport report{.name = listed.name,
                         .asset = path_from(listed.asset),
                         .position = listed.transform.translation(),
                         .scale = linear.colwise().norm(),
                         .role = listed.role};
  if (linear.determinant() < 0) report.scale.x() *= -1;
  for (int axis = 0; axis < 3; ++axis)
    report.axes.at(axis) =
        report.scale[axis] != 0 ? Vec3(linear.col(axis) / report.scale[axis]) : Vec3::Unit(axis);
  return report;
}

PlacementReport report_of(const Placement& placement) {
  const Asset& target = *placement.instance->target;
  PlacementReport report =
      report_of(ListedPlacement{placement.name, text_of(target.file), placement.transform});
  if (placement.instance->name.empty()) {
    const std::string own =
        target.bodies.size() == 1 ? target.bodies[0].name : text_of(target.file.filename());
    report.name += report.name.empty() ? own : "/" + own;
  }
  // A placement that sets no role takes its bodies' role, if they all have the same one.
  std::set<Role> roles;
  for (const Body& body : target.bodies) roles.insert(body.role);
  report.role = placement.overrides.applied_to(roles.size() == 1 ? *roles.begin() : Role::unknown);
  return report;
}

ColliderReport report_of(const Collider& collider) {
  ColliderReport report{.name = collider.name,
                        .kind = std::string(name_of(collider.shape.kind)),
                        .bounds = collider.cooked.bounds,
                        .trigger = collider.trigger};
  if (!report.bounds.isEmpty()) report.size = report.bounds.sizes();
  if (collider.solid() != nullptr && !collider.cooked.round)
    report.size = tightest_box(*collider.solid()).size;
  std::sort(report.size.begin(), report.size.end(), std::greater{});
  if (collider.cooked.ok()) {
    report.thickness = thickness_of(collider.shape, collider.cooked);
    report.volume = volume_of(collider.shape, collider.cooked);
  } else {
    report.failure = describe(collider.cooked.failure);
  }
  return report;
}

BodyReport report_of(const Body& body, bool with_meshes) {
  BodyReport report{body.name, std::string(name_of(body.role)), body.art->bounds(),
                    body.art->mesh().triangles.size()};
  for (const Collider& collider : body.colliders) {
    report.colliders.push_back(report_of(collider));
    if (with_meshes) report.colliders.back().mesh = collider.shape.mesh;
  }
  return report;
}

std::vector<FindingReport> findings_or_cause(const FileResult& file) {
  if (file.status != Status::unreadable) return findings_on_disk(file);
  return {
      {.rule = "unreadable-file", .problem = "Not audited: " + file.cause + ".", .defined_in = file.path}};
}

}  // namespace hullcheck
