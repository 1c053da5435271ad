#include "rules/overhang.h"

namespace hullcheck {
namespace {

constexpr const char* stops_in_the_air = "Things stop in mid-air there.";

std::string times_text(double ratio) {
  if (ratio < 1.9) return fmt::format("{} {{}}er than", format_share(ratio - 1));
  return ratio < 2.1 ? "twice as {} as" : fmt::format("{:.2g} times as {{}} as", std::min(ratio, 99.0));
}

// "twice as tall as its mesh"
std::string comparison(const Overhang& overhang, const Vec3& side) {
  const double own = overhang.own.length();
  const bool is_tall = std::abs(side.y()) > 0.7;
  const bool is_long = own > 0.99 * overhang.box.size.maxCoeff() && own > 2 * overhang.box.size.minCoeff();
  const bool is_thick = own < 1.01 * overhang.box.size.minCoeff() && own < overhang.box.size.maxCoeff() / 2;
  const double ratio = own / std::max(overhang.art_size, 1e-3);
  const char* word = is_tall ? "tall" : is_long ? "long" : is_thick ? "thick" : "broad";
  if (ratio > 20) return fmt::format("far {}er than its mesh", word);
  return fmt::format(fmt::runtime(times_text(ratio)), word) + " its mesh";
}

std::optional<Finding> check_solid(const BodyFit& fit, const Cover::Part& part,
                                   const RuleSettings& settings) {
  const Overhang overhang = overhang_of(fit.body, fit.mismatch.cover, part, settings);
  if (!overhang.side) return std::nullopt;
  const Vec3& side = *overhang.side;
  const std::string& name = fit.body.colliders[part.id].name;
  Vec3 face = part.solid->centre;
  if (overhang.is_cut_short && std::abs(side.y()) < 0.7) face.y() = part.bounds.min().y() + 1;
  face += side * (overhang.own.high - side.dot(face));
  Finding finding{.colliders = {part.id},
                  .measured = {{"gap", overhang.gap}},
                  .evidence = {format_length(overhang.gap) + " gap", {face - overhang.gap * side, face}}};
  if (overhang.is_left_over) {
    finding.problem =
        fmt::format("{} covers only what the other colliders already cover, and sticks out {} from {}.", name,
                    format_length(overhang.gap), fit.body.name);
    finding.advice = fmt::format("{} Remove the collider if it is a leftover.", stops_in_the_air);
  } else {
    finding.problem = fmt::format("{} is {}{}, and stands {} {} it.", name, comparison(overhang, side),
                                  overhang.is_cut_short && std::abs(side.y()) < 0.7 ? " near the ground" : "",
                                  format_length(overhang.gap), side.y() > 0.7 ? "above" : "out from");
    finding.advice = fmt::format("{} Fit the collider to the mesh.", stops_in_the_air);
  }
  // Designers fence their levels in with shapes that have no art, and make railings' colliders taller so that
  // nobody jumps over.
  const bool is_a_barrier = overhang.is_left_over ? fit.body.is_set_up_in_editor
                                                  : side.y() > 0.7 && overhang.box.size.minCoeff() <
                                                                          overhang.box.size.maxCoeff() / 8;
  // A collider that stays within the mesh's bounds is just a simple shape round art that leans, curves or has
  // a cornice.
  const auto sticks_out_of = [&](const Mat3& axes) {
    const Box drawn = box_around(fit.body.art->mesh().points, axes);
    return std::ranges::any_of(part.solid->surface.points, [&](const Vec3& corner) {
      const Vec3 beyond = (axes.transpose() * (corner - drawn.centre)).cwiseAbs() - drawn.size / 2;
      return corner.y() > fit.body.art->bounds().min().y() &&
             beyond.maxCoeff() > std::max(settings[least_overhang], 0.03 * drawn.size.maxCoeff());
    });
  };
  const bool is_round_a_trunk =
      overhang.is_cut_short && part.bounds.max().y() < fit.body.art->bounds().max().y() - 1 &&
      overhang.art_size < fit.body.art->bounds().sizes().y() / 4 && overhang.gap > overhang.art_size / 2;
  if (!is_round_a_trunk && !sticks_out_of(overhang.box.axes)) finding.severity = Severity::note;
  if (is_a_barrier) {
    finding.severity = Severity::note;
    finding.advice += " This is often intended for a barrier.";
  }
  return finding;
}

// A triangle mesh has no sides to measure. It is reported if much of its surface is far from the art and
// outside the art's bounding box.
std::optional<Finding> check_mesh(const BodyFit& fit, const Cover::Part& part, const RuleSettings& settings) {
  constexpr double much = 0.3;  // Of its surface.
  const Art& art = fit.mismatch.art;
  if (padded(art.bounds(), settings[least_overhang]).contains(part.bounds)) return std::nullopt;
  const Box& frame = art.frame();
  const double least = std::max(2 * settings[least_overhang], settings[overhang_share] / 4 * frame.size.x());
  Spots own;
  Spots far;
  for (const Spot& spot : fit.mismatch.proud()) {
    if (spot.id != part.id || spot.normal.y() < -0.7) continue;
    own.push_back(spot);
    const Vec3 outside = (frame.axes.transpose() * (spot.point - frame.centre)).cwiseAbs() - frame.size / 2;
    if (spot.gap > least && outside.maxCoeff() > settings[least_overhang]) far.push_back(spot);
  }
  if (far.empty() || total_area(far) < much * total_area(own)) return std::nullopt;
  const Spot worst = std::ranges::max(far, {}, &Spot::gap);
  return Finding{.colliders = {part.id},
                 .problem = fmt::format("{} sticks out up to {} from its mesh, over {} of its surface.",
                                        fit.body.colliders[part.id].name, format_length(worst.gap),
                                        format_share(total_area(far) / total_area(own))),
                 .advice = fmt::format("{} Fit the collider to the mesh.", stops_in_the_air),
                 .measured = {{"gap", worst.gap}},
                 .evidence = {format_length(worst.gap) + " gap",
                              {art.surface().nearest(worst.point).value_or(SurfaceHit()).point, worst.point},
                              points_of(far)}};
}

// Finds a collider with a level top over a kerb or a strip of road that curves or slopes.
std::optional<Finding> check_ground(const BodyFit& fit, const Cover::Part& part) {
  constexpr double lowest_seen = 0.04;  // m
  constexpr double shortest = 3;        // m
  const Art& art = fit.mismatch.art;
  if (art.bounds().sizes().y() > 0.3 || art.bounds().diagonal().norm() < shortest) return std::nullopt;
  Spots top;
  Spots floating;
  for (Spot spot : fit.mismatch.bare()) {
    if (!is_level(spot.normal) || !part.bounds.contains(spot.point) ||
        !art.surface().hits(spot.point + 1e-3 * up, up, infinity).empty())
      continue;
    spot.gap = line_through(part.solid->planes, spot.point, up).high;
    top.push_back(spot);
    if (spot.gap > lowest_seen) floating.push_back(spot);
  }
  // A gap over nearly all of the ground is deliberate padding, or room for grass.
  if (total_area(floating) < 0.25 * total_area(top) || total_area(floating) > 0.7 * total_area(top) ||
      floating.empty())
    return std::nullopt;
  const Spot worst = std::ranges::max(floating, {}, &Spot::gap);
  return Finding{.severity = Severity::note,
                 .colliders = {part.id},
                 .problem = fmt::format("The top of {} is up to {} above the ground mesh under it.",
                                        fit.body.colliders[part.id].name, format_length(worst.gap)),
                 .advice =
                     "Wheels and feet hover there, and strike the collider's edge. Split the collider into "
                     "pieces that follow the mesh.",
                 .measured = {{"gap", worst.gap}},
                 .evidence = {format_length(worst.gap) + " gap",
                              {worst.point, worst.point + worst.gap * up},
                              points_of(floating)}};
}

void check_size(const BodyFit& fit, const RuleSettings& settings, Findings& findings) {
  if (fit.body.art->empty() || fit.body.shares_collision) return;
  std::optional<Finding> worst;
  std::vector<size_t> colliders;
  for (const Cover::Part& part : fit.mismatch.cover.parts()) {
    const Collider& collider = fit.body.colliders[part.id];
    if (collider.nature == Nature::art_itself || part.bounds.sizes().maxCoeff() < settings[least_overhang])
      continue;
    std::optional<Finding> finding =
        part.is_hollow ? check_mesh(fit, part, settings) : check_solid(fit, part, settings);
    if (!finding && !part.is_hollow) finding = check_ground(fit, part);
    if (!finding) continue;
    const auto rank = [](const Finding& each) {
      return std::pair(each.severity != Severity::note, each.measured.at("gap"));
    };
    if (worst && rank(*finding).first != rank(*worst).first && rank(*finding) < rank(*worst)) continue;
    if (worst && rank(*finding).first != rank(*worst).first) colliders.clear();
    colliders.push_back(part.id);
    if (!worst || rank(*finding) > rank(*worst)) worst = std::move(finding);
  }
  if (!worst) return;
  // Collision that is sized or generated in an editor is often loose on purpose, so it gets only a note.
  worst->severity =
      fit.world.asset().awaits_import ? worst->severity.value_or(Severity::warning) : Severity::note;
  if (colliders.size() > 1)
    worst->problem += fmt::format(" {} of its other colliders {} out too.", colliders.size() - 1,
                                  colliders.size() == 2 ? "stands" : "stand");
  worst->colliders = colliders;
  findings.push_back(std::move(*worst));
}

}  // namespace

Rule oversized_collider_rule() {
  return {
      .name = "oversized-collider",
      .severity = Severity::note,
      .summary = "Collision that sticks out well beyond its mesh",
      .harm = "Players walk into an invisible wall, and shots stop short of what they were aimed at.",
      .reports =
          "A collider with a side that is far from all the art inside it. For a tree trunk, only the art "
          "within 2 m of the ground counts. Also a collider that covers only what others already cover, a "
          "triangle mesh that fits its art loosely, and a level top over curved ground. The finding is a "
          "warning only in a mesh file, and only if the collider leaves the mesh's bounds or surrounds a "
          "trunk. A raised barrier is always a note.",
      .silent_on =
          "Padding; a box round a barrel; a ramp over stairs; a slab behind a thin wall; whatever is under "
          "the ground; collision that serves several meshes.",
      .remedy = "Fit the collider to the art inside it, or remove the collider if it is a leftover.",
      .limits = {least_overhang, overhang_share},
      .hidden_by = {"misaligned-collider", "nested-collider", "scaled-body", "unwalkable-stairs",
                    "full-bounds-box", "blocked-opening", "snag", "uncovered-mesh"},
      .badness = "gap",
      .check_fit = check_size,
  };
}

}  // namespace hullcheck
