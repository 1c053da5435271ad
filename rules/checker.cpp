#include "rules/checker.h"

#include "model/layers.h"
#include "rules/pairs.h"
#include "rules/uses.h"

namespace hullcheck {
namespace {

void check_each_layer(const Rule& rule, const Body& body, const RuleSettings& settings, Findings& findings) {
  const std::vector<Layers> all = layers_of(body);
  for (const Layers& layers : all) {
    if (layers.for_queries && !rule.judges_query_layers) continue;
    if (all.size() == 1 && !layers.for_queries) return rule.check_body(body, settings, findings);
    Findings found;
    rule.check_body(seen_on(body, layers), settings, found);
    std::ranges::copy_if(found, std::back_inserter(findings), [&](const Finding& finding) {
      return finding.colliders.empty() || body.colliders[finding.colliders.front()].layers == layers;
    });
  }
}

bool is_judged(const Body& body, bool is_variant) {
  return !body.needs_no_collider && (is_variant || !body.original || !body.original->is_unchanged);
}

bool is_run(const Rule& rule, const RuleSettings& settings, bool is_variant) {
  return !settings.disabled.contains(rule.name) && (rule.depends_on_use || !is_variant);
}

void add_findings_on_fit(const World& world, size_t index, const RuleSettings& settings, bool is_variant,
                         Findings& all) {
  const Body& whole = world.asset().bodies[index];
  if (!is_judged(whole, is_variant) || whole.has_unread_shapes || whole.art->bounds().isEmpty()) return;
  std::vector<Layers> layers = layers_of(whole);
  const bool is_one_layer = layers.size() == 1;
  std::erase_if(layers, [](const Layers& each) { return each.for_queries; });
  for (const Layers& layer : layers) {
    const std::optional<Body> view = is_one_layer ? std::nullopt : std::optional(seen_on(whole, layer));
    const Body& body = view ? *view : whole;
    const Mismatch mismatch = mismatch_of(body);
    for (const Rule& rule : all_rules()) {
      const bool is_wanted = is_run(rule, settings, is_variant);
      if (rule.check_fit == nullptr || (!is_wanted && !rule.ends_fit_checks) ||
          mismatch.cover.parts().empty())
        continue;
      Findings found;
      rule.check_fit({world, body, mismatch}, settings, found);
      const bool is_the_last = rule.ends_fit_checks && !found.empty() &&
                               found.front().colliders.size() == mismatch.cover.parts().size();
      for (Finding& finding : found) {
        finding.body = index;
        // A finding about the whole body is reported once, not once per layer.
        if (is_wanted && (!finding.colliders.empty() || &layer == &layers.front()))
          all.push_back(signed_by(rule, std::move(finding), settings));
      }
      if (is_the_last) break;
    }
  }
}

void add_findings_on_own_bodies(const Rule& rule, const Asset& asset, const RuleSettings& settings,
                                bool is_variant, Findings& all) {
  Findings findings;
  if (rule.check_asset != nullptr) rule.check_asset(asset, settings, findings);
  for (size_t body = 0; rule.check_body != nullptr && body < asset.bodies.size(); ++body) {
    if (!is_judged(asset.bodies[body], is_variant)) continue;
    const size_t first = findings.size();
    check_each_layer(rule, asset.bodies[body], settings, findings);
    for (Finding& finding : std::span(findings).subspan(first)) {
      finding.body = body;
      if (rule.spares_shards && asset.bodies[body].is_shard) finding.severity = Severity::note;
    }
  }
  for (Finding& finding : findings) {
    if (is_judged(asset.bodies[finding.body], is_variant))
      all.push_back(signed_by(rule, std::move(finding), settings));
  }
}

bool explains(const Finding& cause, const Finding& effect) {
  if (cause.other_body && effect.other_body) {
    return std::minmax(cause.body, *cause.other_body) == std::minmax(effect.body, *effect.other_body);
  }
  if (cause.body != effect.body || cause.colliders.empty() || effect.colliders.empty()) return true;
  return std::ranges::find_first_of(cause.colliders, effect.colliders) != cause.colliders.end();
}

// A note never hides a warning or an error. If the usual cause is only a note, its effect hides it instead.
bool stands_for(const Finding& cause, const Finding& effect) {
  const auto is_hidden_by = [](const Finding& a, const Finding& b) {
    return std::ranges::count(find_rule(a.rule)->hidden_by, b.rule) > 0;
  };
  if (cause.severity == Severity::note)
    return effect.severity == Severity::note && is_hidden_by(effect, cause);
  return is_hidden_by(effect, cause) || (effect.severity == Severity::note && is_hidden_by(cause, effect));
}

// `findings` are in order of body. An inherited finding is not shown here, so it cannot hide another.
void link_causes(Findings& findings) {
  for (Finding& effect : findings) {
    for (const size_t body : std::set{effect.body, effect.other_body.value_or(effect.body)}) {
      const auto first = std::ranges::lower_bound(findings, body, {}, &Finding::body);
      for (auto cause = first; cause != findings.end() && cause->body == body; ++cause) {
        if (!cause->inherited && stands_for(*cause, effect) && explains(*cause, effect))
          effect.causes.push_back(cause - findings.begin());
      }
    }
    effect.hidden = !effect.causes.empty();
  }
}

// A use that halves a measure such as thickness causes a new fault, even if the definition had that fault
// too.
bool is_far_worse(const Finding& in_use, const Finding& in_definition) {
  const std::string_view badness = find_rule(in_use.rule)->badness;
  if (!badness.starts_with('-')) return false;
  const auto now = in_use.measured.find(std::string(badness.substr(1)));
  const auto was = in_definition.measured.find(std::string(badness.substr(1)));
  return now != in_use.measured.end() && was != in_definition.measured.end() && now->second < was->second / 2;
}

bool has_same_fault(std::span<const Finding> known, const Finding& in_use) {
  const auto bodies = [](const Finding& finding) {
    return std::set{finding.body, finding.other_body.value_or(finding.body)};
  };
  return std::ranges::any_of(known, [&](const Finding& other) {
    return in_use.rule == other.rule && in_use.severity <= other.severity &&
           bodies(in_use) == bodies(other) && explains(other, in_use) && !is_far_worse(in_use, other);
  });
}

// A mesh that a level scales by 0.5 to 2 has much the same gaps and hollows as the unscaled mesh.
bool keeps_its_form(const Instance& instance, const Mat3& stretch) {
  const Vec3 scale = stretch.colwise().norm();
  return instance.overrides.engine != Engine::any && scale.minCoeff() >= 0.5 && scale.maxCoeff() <= 2;
}

// Whether this use is known to have only the faults that its definition has by itself.
bool adds_nothing(const Instance& instance, const Mat3& stretch) {
  return instance.overrides.response != Response::blocks ||
         (is_level_scenery(instance) && keeps_its_form(instance, stretch));
}

bool is_plain(const Instance& instance, const Mat3& stretch) {
  return instance.overrides == Overrides{} && is_same_stretch(stretch, Mat3::Identity());
}

}  // namespace

// `is_variant` means that `world` is a definition as changed by one use. The rules about importing skip it.
Findings Checker::unordered_findings(const World& world, const RuleSettings& settings, bool is_variant,
                                     const InstanceGroups& groups, Inherited inherited) {
  Findings findings;
  for (const Rule& rule : all_rules()) {
    if (is_run(rule, settings, is_variant))
      add_findings_on_own_bodies(rule, world.asset(), settings, is_variant, findings);
  }
  for (size_t body = 0; !is_variant && body < world.asset().bodies.size(); ++body)
    add_findings_on_fit(world, body, settings, is_variant, findings);
  if (!is_variant) leave_to_originals(world.asset(), settings, inherited, findings);
  for (const Use& use : distinct_uses(world.asset(), groups)) {
    if (inherited == Inherited::may_be_skipped && !use.first->target->is_embedded &&
        (is_plain(*use.first, use.stretch) || adds_nothing(*use.first, use.stretch)))
      continue;
    RuleSettings own = settings;
    if (limits_of_) own.limits = limits_of_(use.first->target->file);
    for (const Finding& finding : findings_in_use(*use.first, use.stretch, kept(own)))
      findings.push_back(seen_in_scene(finding, use));
  }
  add_findings_on_pairs(world, settings, findings);
  return findings;
}

// A body derived from a prefab's body does not repeat the findings that the prefab already reports.
void Checker::leave_to_originals(const Asset& asset, const RuleSettings& settings, Inherited inherited,
                                 Findings& findings) {
  const auto faults_of = [&](const Original& original) {
    RuleSettings own = settings;
    if (limits_of_) own.limits = limits_of_(original.asset->file);
    Findings faults;
    for (const Finding& finding : findings_in_use({original.asset}, Mat3::Identity(), kept(own))) {
      if (!finding.other_body && finding.body == original.body) faults.push_back(finding);
    }
    return faults;
  };
  for (Finding& finding : findings) {
    const Body& body = asset.bodies[finding.body];
    const auto is_as_inherited = [&](size_t collider) { return body.colliders[collider].is_inherited; };
    if (!body.original || !std::ranges::all_of(finding.colliders, is_as_inherited)) continue;
    finding.inherited = std::ranges::any_of(faults_of(*body.original), [&](const Finding& fault) {
      return fault.rule == finding.rule && fault.severity >= finding.severity &&
             !is_far_worse(finding, fault);
    });
  }
  for (size_t body = 0; inherited == Inherited::all && body < asset.bodies.size(); ++body) {
    const std::optional<Original>& original = asset.bodies[body].original;
    if (!original || !original->is_unchanged) continue;
    for (const Finding& fault : faults_of(*original)) {
      findings.push_back({.rule = fault.rule,
                          .severity = fault.severity,
                          .body = body,
                          .problem = fault.problem,
                          .measured = fault.measured,
                          .inherited = true});
    }
  }
}

// The findings are in the frame of the stretched definition.
const Findings& Checker::findings_in_use(const Instance& instance, const Mat3& stretch,
                                         const RuleSettings& settings) {
  std::deque<CheckedUse>& known = uses_[instance.target];
  for (const CheckedUse& use : known) {
    if (use.settings == &settings && use.overrides == instance.overrides &&
        is_same_stretch(use.stretch, stretch))
      return use.findings;
  }
  Findings findings;
  const bool is_stretched = !is_same_stretch(stretch, Mat3::Identity());
  if (adds_nothing(instance, stretch)) {
    findings = findings_in_use({.target = instance.target}, Mat3::Identity(), settings);
  } else if (is_plain(instance, stretch)) {
    findings = unordered_findings(World(instance.target), settings, false);
    for (Finding& finding : findings) finding.inherited |= !instance.target->is_embedded;
  } else {
    findings = findings_in_use({instance.target}, Mat3::Identity(), settings);
    const size_t inherited = findings.size();
    RuleSettings for_variant = settings;
    if (keeps_its_form(instance, stretch)) for_variant.disabled.insert({"full-bounds-box", "non-convex"});
    for (Finding& finding : unordered_findings(
             World(variant_of(*instance.target, stretch, instance.overrides)), for_variant, true)) {
      if (finding.inherited || has_same_fault(std::span(findings).first(inherited), finding)) continue;
      // Every level squashes and stretches its scenery.
      if (is_level_scenery(instance) && finding.severity == Severity::note) continue;
      if (is_stretched && !has_same_fault(findings_in_use(instance, Mat3::Identity(), settings), finding))
        finding.made_by = MadeBy::scale;
      if (finding.made_by == MadeBy::file) finding.made_by = MadeBy::role;
      findings.push_back(std::move(finding));
    }
  }
  return known.emplace_back(CheckedUse{&settings, stretch, instance.overrides, std::move(findings)}).findings;
}

const RuleSettings& Checker::kept(const RuleSettings& settings) {
  const auto known = std::find(settings_.begin(), settings_.end(), settings);
  return known != settings_.end() ? *known : settings_.emplace_back(settings);
}

Findings Checker::check(const World& world, const RuleSettings& settings, const InstanceGroups& groups,
                        Inherited inherited) {
  std::erase_if(uses_, [](const auto& entry) { return entry.first.expired(); });
  Findings findings = unordered_findings(world, settings, false, groups, inherited);
  std::ranges::stable_sort(
      findings, {}, [](const Finding& finding) { return std::pair(finding.body, find_rule(finding.rule)); });
  link_causes(findings);
  return findings;
}

void hide_effects(Findings& findings, const std::function<bool(const Finding&)>& is_excused) {
  for (Finding& finding : findings)
    finding.hidden =
        !std::ranges::all_of(finding.causes, [&](size_t cause) { return is_excused(findings[cause]); });
}

Findings run_rules(const Asset& asset, const RuleSettings& settings) {
  Findings findings = Checker().check(World(asset), settings);
  std::erase_if(findings, [](const Finding& finding) { return finding.hidden || finding.inherited; });
  return findings;
}

}  // namespace hullcheck
