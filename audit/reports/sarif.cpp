// SARIF 2.1.0.
#include "audit/hash.h"
#include "audit/reports/json_parts.h"
#include "audit/reports/reports.h"
#include "audit/reports/rows.h"
#include "audit/version.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

std::string uri_of(const Path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char c : path.lexically_normal().generic_string()) {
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
  for (const FileResult& file : run.files) {
    std::map<std::string, int> repeats;
    for (const FindingReport& row : rows_of(file)) {
      // Free of measures and of the checkout's place, so that it outlasts a re-export.
      const std::string identity =
          fmt::format("{}\n{}\n{}\n{}", Path(file.path).lexically_proximate(file.root).generic_string(),
                      row.rule, row.body, row.other_body);
      Json location;
      location["physicalLocation"] = {{"artifactLocation", {{"uri", uri_of(file.path)}}},
                                      {"region", {{"startLine", 1}}}};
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
