#include "audit/config/baseline.h"

#include <fmt/ranges.h>

#include "audit/stored_json.h"
#include "rules/catalogue.h"

namespace hullcheck {
namespace {

Path folder_of(const Path& file) { return std::filesystem::absolute(file).lexically_normal().parent_path(); }

std::string relative_to(const Path& folder, const std::string& path) {
  return std::filesystem::absolute(path).lexically_normal().lexically_relative(folder).generic_string();
}

// Names go through JSON, as they do on their way into the file.
std::string fault_key(const std::string& rule, const std::string& body, const std::string& other_body) {
  return json_text({rule, body, other_body});
}

// The name of the measure that says how bad it is, and whether it shrinks as the fault gets worse.
std::pair<std::string, bool> badness_of(const std::string& rule) {
  const std::string_view badness = find_rule(rule) != nullptr ? find_rule(rule)->badness : "";
  return {std::string(badness.substr(badness.starts_with('-') ? 1 : 0)), badness.starts_with('-')};
}

// Grows as the fault gets worse.
double rank_of(const std::string& rule, std::optional<double> measure) {
  return measure.value_or(0) * (badness_of(rule).second ? -1 : 1);
}

std::optional<double> measure_of(const FindingReport& finding) {
  const auto found = finding.measured.find(badness_of(finding.rule).first);
  return found == finding.measured.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::string baseline_text(const std::vector<FileResult>& files, const Path& path) {
  const Path folder = folder_of(path);
  std::vector<std::string> lines;
  for (const FileResult& file : files) {
    for (const FindingReport& finding : file.findings) {
      Json entry{{"path", path_json(relative_to(folder, file.path))},
                 {"rule", finding.rule},
                 {"body", finding.body}};
      if (!finding.other_body.empty()) entry["other_body"] = finding.other_body;
      entry["severity"] = name_of(finding.severity);
      // Three digits, so that a re-export leaves the line as it is.
      if (const auto measure = measure_of(finding))
        entry["measure"] = std::stod(fmt::format("{:.3g}", *measure));
      lines.push_back(json_text(entry));
    }
  }
  std::sort(lines.begin(), lines.end());
  return fmt::format(
      "{{\n\"format\": \"hullcheck-baseline\",\n\"version\": {},\n\"findings\": [\n{}\n]\n}}\n",
      baseline_version, fmt::join(lines, ",\n"));
}

Baseline::Baseline(std::string_view text, const Path& path) : folder_(folder_of(path)) {
  naming_file(path, [&] {
    const Json json = parse_stored(text, "baseline", baseline_version);
    for (const Json& item : json.at("findings")) {
      const auto severity = severity_named(item.at("severity").get<std::string>());
      if (!severity) refuse("it has the unknown severity {}", item["severity"].dump());
      Entry entry{stored_path(item.at("path")).generic_string(), item.at("rule"), item.at("body"),
                  item.value("other_body", ""), *severity};
      if (item.contains("measure")) entry.measure = item["measure"].get<double>();
      paths_.insert(entry.path);
      by_fault_.emplace(fault_key(entry.rule, entry.body, entry.other_body), entry);
    }
  });
}

// A file that the baseline does not name may be one that it names elsewhere: moved, or in another checkout.
std::vector<const Baseline::Entry*> Baseline::candidates(const FileResult& file,
                                                         const FindingReport& finding) const {
  const std::string path = relative_to(folder_, file.path);
  const Path root = folder_of(Path(file.root) / "x");
  const std::string under_root = fmt::format("/{}", relative_to(root, file.path));
  std::vector<const Entry*> found;
  const auto [first, last] = by_fault_.equal_range(fault_key(finding.rule, finding.body, finding.other_body));
  for (auto each = first; each != last; ++each) {
    const Entry& entry = each->second;
    const auto stands_for_it = [&] {
      const bool in_this_run = !relative_to(root, (folder_ / entry.path).string()).starts_with("../");
      const bool same_place_elsewhere = !in_this_run && fmt::format("/{}", entry.path).ends_with(under_root);
      return same_place_elsewhere || !file_exists(folder_ / entry.path);
    };
    if (paths_.contains(path) ? entry.path == path : stands_for_it()) found.push_back(&entry);
  }
  return found;
}

void Baseline::excuse(FileResult& file) const {
  constexpr double drift = 0.1;  // A measure may move by this share between exports and be no worse.
  std::set<const Entry*> spent;
  file.baselined += std::erase_if(file.findings, [&](const FindingReport& finding) {
    const Entry* mildest = nullptr;
    for (const Entry* entry : candidates(file, finding)) {
      const double known = rank_of(entry->rule, entry->measure);
      const bool worse = finding.severity > entry->severity ||
                         (entry->measure && rank_of(finding.rule, measure_of(finding)) >
                                                known + drift * std::abs(known) + 1e-9);
      if (!worse && !spent.contains(entry) &&
          (mildest == nullptr || known < rank_of(mildest->rule, mildest->measure)))
        mildest = entry;
    }
    return mildest != nullptr && spent.insert(mildest).second;
  });
}

}  // namespace hullcheck
