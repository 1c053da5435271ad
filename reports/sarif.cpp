// SARIF 2.1.0.
#include "audit/results/json_parts.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/version.h"
#include "reports/harm.h"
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

Json result_json(const FileResult& file, const FindingReport& row, const std::string& fingerprint) {
  Json location;
  location["physicalLocation"] = {{"artifactLocation", {{"uri", uri_of(path_from(file.path))}}},
                                  {"region", {{"startLine", std::max(row.line, 1)}}}};
  if (!row.body.empty()) location["logicalLocations"].push_back({{"name", row.body}});
  return {{"ruleId", row.rule},
          {"level", name_of(row.severity)},
          {"message", {{"text", sarif_text(row.message())}}},
          {"locations", Json::array({location})},
          // GitHub reads only the second fingerprint.
          {"partialFingerprints", {{"hullcheck/v1", fingerprint}, {"primaryLocationLineHash", fingerprint}}},
          {"properties", measures_json(row.measured)}};
}

Json invocation_json(size_t left_out, size_t most_results) {
  Json invocation{{"executionSuccessful", true}};
  if (left_out > 0) {
    const std::string text = fmt::format(
        "This report is limited to {} results, so it leaves out {} of the least harmful. The JSON report has "
        "them all.",
        most_results, left_out);
    invocation["toolExecutionNotifications"].push_back({{"level", "warning"}, {"message", {{"text", text}}}});
  }
  return invocation;
}

}  // namespace

std::string sarif_report(const Run& run, size_t most_results) {
  std::multimap<Harm, std::string, std::greater<>> by_harm;
  for (const FileResult& file : ListedFiles(run)) {
    std::map<std::string, int> repeats;
    for (const FindingReport& row : rows_of(file)) {
      // The fingerprint includes no measurement and no absolute path, so it stays the same after a re-export
      // or in another checkout.
      const std::string identity =
          fmt::format("{}\n{}\n{}\n{}", path_from(file.path).lexically_proximate(path_from(file.root)),
                      row.rule, row.body, row.other_body);
      const std::string fingerprint = fmt::format("{}:{}", hash_of(identity), ++repeats[identity]);
      by_harm.emplace(harm_of(row), json_text(result_json(file, row, fingerprint)));
    }
  }
  std::string results;
  size_t listed = 0;
  for (auto each = by_harm.begin(); each != by_harm.end() && listed < most_results; ++each, ++listed)
    results.append(listed == 0 ? "\n" : ",\n").append(each->second);
  const Json tool{
      {"driver",
       {{"name", "hullcheck"}, {"version", version()}, {"rules", list_json(all_rules(), rule_json)}}}};
  return fmt::format(
      "{{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", \"version\": \"2.1.0\", \"runs\": "
      "[{{\n\"tool\": {},\n\"invocations\": [{}],\n\"results\": [{}\n]}}]}}\n",
      json_text(tool), json_text(invocation_json(by_harm.size() - listed, most_results)), results);
}

}  // namespace hullcheck
