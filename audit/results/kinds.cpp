#include "audit/results/kinds.h"

#include <fmt/ranges.h>

#include "rules/catalogue.h"

namespace hullcheck {
namespace {

std::string_view badness_of(const std::string& rule) {
  return find_rule(rule) != nullptr ? find_rule(rule)->badness : "";
}

FindingReport speaking_for(std::vector<FindingReport> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  FindingReport whole = *std::ranges::max_element(parts, {}, [](const FindingReport& part) {
    return std::pair(part.severity, badness_rank(part.rule, badness_measure(part)));
  });
  std::set<std::string> named(whole.colliders.begin(), whole.colliders.end());
  size_t alike = 0;
  for (FindingReport& part : parts) {
    // A note marks something that is probably intended, so it is not counted as part of a fault.
    if (part.severity == Severity::note && whole.severity != Severity::note) continue;
    ++alike;
    std::ranges::copy_if(part.colliders, std::back_inserter(whole.colliders),
                         [&](const std::string& name) { return named.insert(name).second; });
  }
  if (alike > 1) {
    whole.problem +=
        whole.other_body.empty()
            ? fmt::format(" It is the worst of {} such faults on {}.", alike, whole.body)
            : fmt::format(" It runs into at least {} bodies, and this is the worst case.", alike);
    whole.measured["count"] = static_cast<double>(alike);
  }
  whole.parts = std::move(parts);
  return whole;
}

FindingReport speaking_for_crowd(const std::vector<FindingReport>& crowd) {
  constexpr size_t most_named = 5;
  FindingReport whole = *std::ranges::max_element(
      crowd, {}, [](const FindingReport& each) { return badness_rank(each.rule, badness_measure(each)); });
  std::vector<std::string> names;
  for (const FindingReport& each : crowd) {
    if (each.body_index != whole.body_index && names.size() < most_named) names.push_back(each.body);
  }
  whole.problem +=
      fmt::format(" The same is true of {} other bodies{} {}.", crowd.size() - 1,
                  crowd.size() - 1 > names.size() ? ", among them" : ":", fmt::join(names, ", "));
  whole.measured["count"] = static_cast<double>(crowd.size());
  whole.parts = one_by_one(crowd);
  return whole;
}

// Merges the findings of many bodies against the same other body, such as books swallowed by one bookcase,
// and those of many bodies that were duplicated and never moved. A few such findings are clearer left
// separate.
std::vector<FindingReport> one_for_each_crowd(std::vector<FindingReport> findings) {
  constexpr size_t smallest_crowd = 4;
  const auto key_of = [](const FindingReport& each) {
    return std::tuple(each.rule == "duplicate-collider" ? "" : each.other_body, each.rule, each.severity,
                      each.uses);
  };
  std::map<std::tuple<std::string, std::string, Severity, size_t>, std::vector<FindingReport>> crowds;
  for (const FindingReport& finding : findings) {
    if (!finding.other_body.empty()) crowds[key_of(finding)].push_back(finding);
  }
  std::erase_if(
      crowds, [](const decltype(crowds)::value_type& entry) { return entry.second.size() < smallest_crowd; });
  std::vector<FindingReport> shown;
  for (FindingReport& finding : findings) {
    const auto crowd = crowds.find(key_of(finding));
    if (crowd == crowds.end()) {
      shown.push_back(std::move(finding));
    } else if (!crowd->second.empty()) {
      shown.push_back(speaking_for_crowd(std::exchange(crowd->second, {})));
    }
  }
  return shown;
}

}  // namespace

std::vector<FindingReport> one_of_each_kind(std::vector<FindingReport> findings) {
  if (findings.size() < 2) return findings;
  std::map<std::tuple<size_t, std::string, size_t>, size_t> places;
  std::vector<std::vector<FindingReport>> kinds;
  for (FindingReport& finding : findings) {
    const auto [place, is_new] =
        places.try_emplace({finding.body_index, finding.rule, finding.uses}, kinds.size());
    if (is_new) kinds.emplace_back();
    kinds[place->second].push_back(std::move(finding));
  }
  findings.clear();
  for (std::vector<FindingReport>& parts : kinds) findings.push_back(speaking_for(std::move(parts)));
  return one_for_each_crowd(std::move(findings));
}

std::vector<FindingReport> one_by_one(const std::vector<FindingReport>& findings) {
  std::vector<FindingReport> all;
  for (const FindingReport& finding : findings) {
    if (finding.parts.empty()) all.push_back(finding);
    for (const FindingReport& part : finding.parts) all.emplace_back(part).uses = finding.uses;
  }
  return all;
}

std::optional<double> badness_measure(const FindingReport& finding) {
  const std::string_view badness = badness_of(finding.rule);
  const auto found = finding.measured.find(std::string(badness.substr(badness.starts_with('-') ? 1 : 0)));
  return found == finding.measured.end() ? std::nullopt : std::optional(found->second);
}

double badness_rank(const std::string& rule, std::optional<double> measure) {
  return measure.value_or(0) * (badness_of(rule).starts_with('-') ? -1 : 1);
}

}  // namespace hullcheck
