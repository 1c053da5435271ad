// SARIF 2.1.0.
#include "audit/results/json_parts.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/version.h"
#include "reports/reports.h"
#include "reports/rows.h"

namespace hullcheck {
namespace {

std::string uri_of(const Path& path) {
  // file:///art, file:///C:/art, and file://server/share/art.
  std::string text = text_of(path.has_root_path() ? absolute_normal(path) : path.lexically_normal());
  std::string uri = !path.has_root_path() ? "" : text.starts_with("//") ? "file:" : "file://";
  if (!uri.empty() && !text.starts_with('/')) {
    uri += "/" + text.substr(0, 2);
    text.erase(0, 2);
  }
  for (const char c : text) {
    const bool is_plain = is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return uri;
}

// In SARIF's plain text, brackets make links.
std::string sarif_text(const std::string& text) {
  return replaced(replaced(replaced(printable(text), "\\", "\\\\"), "[", "\\["), "]", "\\]");
}

Json rule_json(const Rule& rule) {
  return {{"id", rule.name},
          {"shortDescription", {{"text", rule.summary}}},
          {"fullDescription", {{"text", rule.harm}}},
          {"help", {{"text", rule.remedy}}},
          {"defaultConfiguration", {{"level", name_of(rule.severity)}}}};
}

}  // namespace

std::string sarif_report(const Run& run) {
  std::string results;
  for (const FileResult& file : ListedFiles(run)) {
    std::map<std::string, int> repeats;
    for (const FindingReport& row : rows_of(file)) {
      // Free of measures and of the checkout's place, so that it outlasts a re-export.
      const std::string identity =
          fmt::format("{}\n{}\n{}\n{}", path_from(file.path).lexically_proximate(path_from(file.root)),
                      row.rule, row.body, row.other_body);
      Json location;
      location["physicalLocation"] = {{"artifactLocation", {{"uri", uri_of(path_from(file.path))}}},
                                      {"region", {{"startLine", std::max(row.line, 1)}}}};
      if (!row.body.empty()) location["logicalLocations"].push_back({{"name", row.body}});
      results +=
          (results.empty() ? "\n" : ",\n") +
          json_text({{"ruleId", row.rule},
                     {"level", name_of(row.severity)},
                     {"message", {{"text", sarif_text(row.message())}}},
                     {"locations", Json::array({location})},
                     {"partialFingerprints",
                      {{"hullcheck/v1", fmt::format("{}:{}", hash_of(identity), ++repeats[identity])}}},
                     {"properties", measures_json(row.measured)}});
    }
  }
  const Json tool{
      {"driver",
       {{"name", "hullcheck"}, {"version", version()}, {"rules", list_json(all_rules(), rule_json)}}}};
  return fmt::format(
      "{{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"version\": \"2.1.0\", \"runs\": "
      "[{{\n\"tool\": {},\n\"results\": [{}\n]}}]}}\n",
      json_text(tool), results);
}

}  // namespace hullcheck
