#include "audit/fix/wholeness.h"

#include <fmt/ranges.h>

#include "audit/config/engine_evidence.h"
#include "audit/fix/intent.h"
#include "audit/fix/requests.h"
#include "base/disk.h"
#include "importers/format.h"
#include "model/layers.h"

namespace hullcheck {
namespace {

using Shortfalls = std::vector<std::string>;

constexpr double most_blocked = 0.05;  // Of the free space. More is a compartment or a seat, not a corner.

// The share of the art that this layer's collision covered before the fix and no longer covers.
double cover_lost(const Body& before, const Body& after, const Layers& layers) {
  constexpr double near = 0.03;  // m; a trimmed face ends a little way inside its art
  constexpr size_t sample_count = 400;
  const Body was = seen_on(before, layers);
  const Body now = seen_on(after, layers);
  const Solids old_solids = blocking_solids(was);
  const Solids new_solids = blocking_solids(now);
  const auto is_on_a_mesh = [&](const Vec3& point) {
    return std::ranges::any_of(now.colliders, [&](const Collider& collider) {
      return collider.blocks() && collider.cooked.ok() && collider.solid() == nullptr &&
             padded(collider.cooked.bounds, near).contains(point);
    });
  };
  const auto is_lost = [&](const SurfaceSample& sample) {
    return any_contains(old_solids, sample.point, 0) && !any_contains(new_solids, sample.point, near) &&
           !is_on_a_mesh(sample.point);
  };
  return static_cast<double>(
             std::ranges::count_if(sample_by_area(before.art->mesh(), sample_count), is_lost)) /
         sample_count;
}

void add_lost_cover(const Attempt& attempt, const Comparison& comparison, Shortfalls& shortfalls) {
  constexpr double most_lost = 0.03;  // Of the art's surface: a knob, or a corner.
  std::set<size_t> changed;
  for (const Change& change : attempt.proposal.changes) changed.insert(change.body);
  for (const size_t index : changed) {
    const Body& body = comparison.before[index];
    const std::optional<size_t> later = comparison.body_map[index];
    if (!later || body.art->empty()) continue;
    double lost = 0;
    for (const Layers& layers : layers_of(body))
      lost = std::max(lost, cover_lost(body, comparison.after[*later], layers));
    if (lost > most_lost)
      shortfalls.push_back(fmt::format("{} of {} loses its collision", format_share(lost), body.name));
  }
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_a_name = [&](size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_in_a_name(at - 1)) && !is_in_a_name(at + word.size())) return true;
  }
  return false;
}

// An engine's import settings give colliders their materials and ids by name.
void add_lost_names(const Attempt& attempt, const Comparison& comparison, Shortfalls& shortfalls) {
  for (const Change& change : attempt.proposal.changes) {
    if (!change.collider || change.action == Action::add) continue;
    const Collider& collider = comparison.before[change.body].colliders[*change.collider];
    const std::optional<size_t> later = comparison.body_map[owner_after(change)];
    if (collider.is_island || collider.name.empty() ||
        (later && std::ranges::count(comparison.after[*later].colliders, collider.name, &Collider::name) > 0))
      continue;
    for (const Path& side_file : engine_side_files(collider.site.file)) {
      if (is_asset_path(side_file) || !os::is_file(side_file) ||
          !has_word(read_file(side_file), collider.name))
        continue;
      shortfalls.push_back(fmt::format("{} refers to {}, but no collider would have that name after the fix",
                                       side_file.filename(), collider.name));
      return;
    }
  }
}

void add_failing_scenarios(const Attempt& attempt, const FixReport& report, const Balance& balance,
                           Shortfalls& shortfalls) {
  static const std::map<std::string_view, std::set<std::string_view>> scenarios_about{
      {"full-bounds-box", {"rest", "trace", "spawn"}},
      {"swallowed-body", {"trace", "spawn"}},
      {"start-penetration", {"spawn", "sweep"}},
      {"thin-plate", {"push", "swing"}},
      {"thin-rod", {"push", "swing"}},
      {"empty-cook", {"trace"}},
      {"misaligned-collider", {"trace"}},
      {"blocked-opening", {"walk"}},
      {"unwalkable-stairs", {"walk"}},
      {"uncovered-mesh", {"walk"}},
      {"flipped-faces", {"walk"}},
      {"non-convex", {"rest"}}};
  const auto about = scenarios_about.find(attempt.finding.rule);
  // A remaining fault may be why a scenario fails, and that fault gets a separate fix and proof.
  const auto is_a_fault = [](const Finding& finding) { return finding.severity != Severity::note; };
  if (about == scenarios_about.end() || std::ranges::any_of(balance.after, is_a_fault)) return;
  std::set<std::string> failing;
  for (const ScenarioChange& change : report.scenarios) {
    const bool is_concerned = concerns(attempt.finding, {change.body});
    if (is_concerned && change.after.verdict == Verdict::fail && about->second.contains(change.after.name))
      failing.insert(change.after.name);
  }
  for (const std::string& name : failing) shortfalls.push_back(fmt::format("`{}` still fails", name));
}

}  // namespace

std::string shortfall_of(const Attempt& attempt, const FixReport& report, const Comparison& comparison,
                         const Balance& balance) {
  Shortfalls shortfalls;
  const bool stays_blocked = report.fit && report.fit->blocked > most_blocked;
  if (stays_blocked)
    shortfalls.push_back(fmt::format("{:.1f}% of the free space stays blocked", 100 * report.fit->blocked));
  constexpr double least_covered = 0.8;  // Specks and trimmed faces leave far less bare.
  if (is_a_request(attempt.finding.rule) && report.fit && report.fit->covered < least_covered)
    shortfalls.push_back(fmt::format("it covers only {} of the mesh", format_share(report.fit->covered)));
  add_failing_scenarios(attempt, report, balance, shortfalls);
  const bool needs_more_pieces = report.fit && !shortfalls.empty();
  // A split is meant to take collision away, but thickening a small prop's pieces may add more than it
  // removes.
  constexpr double most_growth = 1.1;
  const std::string& rule = attempt.finding.rule;
  if ((rule == "non-convex" || rule == "full-bounds-box") &&
      report.mass_after.volume > most_growth * report.mass_before.volume)
    shortfalls.emplace_back("the new pieces have more volume than the collision that they replace");
  if (const Finding* caused = balance.first_new())
    shortfalls.push_back(fmt::format("it would cause a new {} warning", caused->rule));
  add_lost_cover(attempt, comparison, shortfalls);
  add_lost_names(attempt, comparison, shortfalls);
  const size_t body = attempt.finding.body;
  if (const std::optional<size_t> later = comparison.body_map[body]) {
    std::string doubt =
        doubt_about_intent(attempt.finding, comparison.before[body], comparison.after[*later]);
    if (!doubt.empty()) shortfalls.push_back(std::move(doubt));
  }
  std::string text = fmt::format("{}", fmt::join(shortfalls, ", and "));
  if (needs_more_pieces && report.fit->uncapped) text += "; " + advice_on_cap(*report.fit->uncapped);
  return text;
}

}  // namespace hullcheck
