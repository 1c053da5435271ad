#include "importers/owners.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit stray_gap{
    "misaligned-collider.gap", 0.1, "m",
    "Gap from the mesh, and at least a tenth of its size, from which collision is away from it"};
constexpr Limit size_match{"misaligned-collider.match", 0.15, "share",
                           "How nearly sizes must agree to show a unit factor, a turn or a shift"};

bool sizes_agree(const Vec3& a, const Vec3& b, double tolerance) {
  // Thin sides are often padded on purpose, so they are judged against the whole.
  return ((a - b).cwiseAbs().array() <= tolerance * b.array().max(0.2 * b.maxCoeff())).all();
}

// Metres, centimetres, millimetres, inches and feet.
std::optional<double> unit_factor(const Vec3& collision, const Vec3& art, double tolerance) {
  constexpr double padding = 0.1;  // m; a tiny prop is given collision up to this size on purpose
  if (collision.maxCoeff() <= padding && art.maxCoeff() < collision.maxCoeff()) return std::nullopt;
  for (const double factor : {100.0, 10.0, 1000.0, 10000.0, 39.37, 2.54, 30.48}) {
    for (const double each : {factor, 1 / factor}) {
      // A third of the size is a plausible core for a bush, so that one must be exact.
      if (sizes_agree(collision / each, art, factor < 5 ? tolerance / 5 : 2 * tolerance)) return each;
    }
  }
  return std::nullopt;
}

void check_alignment(const Body& body, const RuleSettings& settings, Findings& findings) {
  const Bounds& art = body.art->bounds();
  const Bounds collision = collision_bounds(body);
  if (art.isEmpty() || body.has_unread_shapes || collision.isEmpty() || body.shares_collision) return;
  const double tolerance = settings[size_match];
  const double far = std::max(settings[stray_gap], 0.1 * art.diagonal().norm());
  const double offset = (collision.center() - art.center()).norm();
  Finding finding{
      .advice =
          "Things pass through the mesh and stop at thin air. Export both with the same transform and units.",
      .measured = {{"offset", offset}},
      .evidence = {.line = {art.center(), collision.center()}}};
  std::vector<size_t> strays;
  for (const size_t i : every_collider(body)) {
    if (!body.colliders[i].cooked.ok() || body.colliders[i].trigger) continue;
    finding.colliders.push_back(i);
    if (art.exteriorDistance(body.colliders[i].cooked.bounds) > far) strays.push_back(i);
  }
  const auto is_turned_about = [&](int axis) {
    Vec3 turned = collision.sizes();
    std::swap(turned[(axis + 1) % 3], turned[(axis + 2) % 3]);
    return sizes_agree(turned, art.sizes(), tolerance);
  };
  const bool same_size = sizes_agree(collision.sizes(), art.sizes(), tolerance);
  const bool poor_fit = bounds_likeness(art, collision) < 0.6;
  const Vec3 shift = (collision.center() - art.center()).cwiseAbs();

  if (const std::optional<double> factor = unit_factor(collision.sizes(), art.sizes(), tolerance)) {
    finding.evidence.label = *factor > 1 ? fmt::format("{:g} times too large", *factor)
                                         : fmt::format("{:g} times too small", 1 / *factor);
    finding.measured["factor"] = *factor;
  } else if (!same_size && poor_fit && (is_turned_about(0) || is_turned_about(1) || is_turned_about(2))) {
    finding.evidence.label = "turned a quarter";
    finding.measured["turn"] = radians(90);
  } else if (!strays.empty() ||
             (same_size && (shift.array() > (art.sizes() / 2).array().max(settings[stray_gap])).any())) {
    if (!strays.empty() && !same_size) finding.colliders = strays;
    finding.evidence.line[1] =
        strays.empty() ? collision.center() : body.colliders[strays[0]].cooked.bounds.center();
    finding.measured["offset"] = (finding.evidence.line[1] - art.center()).norm();
    finding.evidence.label = format_length(finding.measured["offset"]) + " away";
  } else {
    return;
  }
  finding.problem =
      fmt::format("{} {} not line up with {}: {}.", list_names(body, finding.colliders),
                  finding.colliders.size() == 1 ? "does" : "do", body.name, finding.evidence.label);
  findings.push_back(std::move(finding));
}

}  // namespace

Rule misaligned_collider_rule() {
  return {
      .name = "misaligned-collider",
      .severity = Severity::error,
      .summary = "Collision that is not where its mesh is",
      .harm = "The prop cannot be hit, and something invisible stands elsewhere.",
      .reports =
          "Collision away from its mesh, shifted by over half its size, or off by a unit factor or a quarter "
          "turn.",
      .silent_on =
          "Collision for part of a mesh, such as a tree's trunk; collision that serves several meshes; "
          "triggers.",
      .remedy = "Move, scale or turn it back, where exactly one way fits.",
      .limits = {stray_gap, size_match},
      .badness = "offset",
      .check_body = check_alignment,
  };
}

}  // namespace hullcheck
