// The rule catalogue, made from the rules themselves.
#include "reports/reports.h"
#include "rules/catalogue.h"

namespace hullcheck {
namespace {

std::array<std::pair<std::string_view, std::string_view>, 4> sections_of(const Rule& rule) {
  return {{{"In the game", rule.harm},
           {"Reports", rule.reports},
           {"Stays silent on", rule.silent_on},
           {"Remedy", rule.remedy}}};
}

std::string default_text(const Limit& limit) {
  return fmt::format("{}{}", limit.value, limit.unit.starts_with('m') ? fmt::format(" {}", limit.unit) : "");
}

}  // namespace

std::string rules_as_text(const Rule* rule, const Palette& paint) {
  const auto heading = [&](const Rule& each) {
    return fmt::format("{} {} {}\n", paint(Ink::bold, fmt::format("{:21}", each.name)),
                       paint(ink_of(each.severity), fmt::format("{:8}", name_of(each.severity))),
                       each.summary);
  };
  std::string text;
  if (rule == nullptr) {
    for (const Rule& each : all_rules()) text += heading(each);
    return text + "\nRun `hullcheck rules NAME` for a rule's explanation and limits.\n";
  }
  text = heading(*rule);
  for (const auto& [title, content] : sections_of(*rule))
    text += fmt::format("\n{}\n{}", paint(Ink::bold, title), wrapped(content, "  "));
  if (!rule->limits.empty()) text += fmt::format("\n{}\n", paint(Ink::bold, "Limits"));
  for (const Limit& limit : rule->limits)
    text += fmt::format("  {} = {}\n{}", limit.key, default_text(limit), wrapped(limit.meaning, "    "));
  return text;
}

std::string rules_as_json(const Rule* rule) {
  Json rules = Json::array();
  for (const Rule& each : all_rules()) {
    if (rule != nullptr && rule != &each) continue;
    Json limits = Json::array();
    for (const Limit& limit : each.limits) {
      limits.push_back(
          {{"key", limit.key}, {"default", limit.value}, {"unit", limit.unit}, {"meaning", limit.meaning}});
    }
    rules.push_back({{"name", each.name},
                     {"severity", name_of(each.severity)},
                     {"summary", each.summary},
                     {"harm", each.harm},
                     {"reports", each.reports},
                     {"silent_on", each.silent_on},
                     {"remedy", each.remedy},
                     {"limits", limits}});
  }
  return json_text({{"schema", report_schema}, {"rules", rules}}, 2) + "\n";
}

std::string rules_as_markdown() {
  std::string text =
      "# Rules\n\nThis page is the output of `hullcheck rules --format markdown`.\n\n| Rule | Default | "
      "Reports |\n|---|---|---|\n";
  for (const Rule& rule : all_rules())
    text += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, name_of(rule.severity), rule.summary);
  for (const Rule& rule : all_rules()) {
    text += fmt::format("\n## {}\n\n", rule.name);
    for (const auto& [title, content] : sections_of(rule))
      text += fmt::format("- **{}:** {}\n", title, content);
    if (!rule.limits.empty()) text += "\n| Limit | Default | Meaning |\n|---|---|---|\n";
    for (const Limit& limit : rule.limits)
      text += fmt::format("| `{}` | {} | {} |\n", limit.key, default_text(limit), limit.meaning);
  }
  return text;
}

}  // namespace hullcheck
