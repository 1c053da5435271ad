#include "audit/results/baseline.h"

#include <fmt/ranges.h>

#include "audit/results/judge.h"
#include "audit/results/kinds.h"
#include "base/stored_json.h"

namespace hullcheck {
namespace {

std::string relative_to(const Path& folder, const Path& path) {
  // Stays absolute if the two are on different drives.
  return text_of(absolute_normal(path).lexically_proximate(folder));
}

bool have_one_name(const std::string& a, const std::string& b) {
  return path_from(a).filename() == path_from(b).filename();
}

// The names are encoded as JSON, so that they match the names read back from the baseline.
std::string fault_key(const std::string& rule, const std::string& body, const std::string& other_body) {
  return json_text({rule, body, other_body});
}

std::string fault_key(const FindingReport& finding) {
  return fault_key(finding.rule, finding.body, finding.other_body);
}

// How many of a scene's placements have the fault.
double placements_of(const FindingReport& finding) {
  const auto found = finding.measured.find("placements");
  return found == finding.measured.end() ? 1 : found->second;
}

std::string line_for(const FindingReport& finding, const std::string& path) {
  Json entry{{"path", path_json(path_from(path))}, {"rule", finding.rule}, {"body", finding.body}};
  if (!finding.other_body.empty()) entry["other_body"] = finding.other_body;
  entry["severity"] = name_of(finding.severity);
  // Round to three digits, so that a re-export does not change the line.
  if (const auto measure = badness_measure(finding))
    entry["measure"] = std::stod(fmt::format("{:.3g}", *measure));
  if (placements_of(finding) > 1) entry["placements"] = std::lround(placements_of(finding));
  if (!finding.causes.empty()) entry["hidden"] = true;
  return json_text(entry);
}

}  // namespace

std::string baseline_text(const std::vector<FileResult>& files, const Path& path) {
  const Path folder = folder_holding(path);
  std::vector<std::string> lines;
  std::vector<std::string> solid;
  for (const FileResult& file : files) {
    if (file.has_collision)
      solid.push_back(json_text(path_json(path_from(relative_to(folder, path_from(file.path))))));
    for (const std::vector<FindingReport>* findings : {&file.findings, &file.hidden}) {
      for (const FindingReport& finding : one_by_one(*findings))
        lines.push_back(line_for(finding, relative_to(folder, path_from(file.path))));
    }
  }
  std::sort(lines.begin(), lines.end());
  std::sort(solid.begin(), solid.end());
  return fmt::format(
      "{{\n\"format\": \"hullcheck-baseline\",\n\"version\": {},\n\"lists_hidden\": true,\n\"findings\": "
      "[\n{}\n],\n\"with_collision\": [\n{}\n]\n}}\n",
      baseline_version, fmt::join(lines, ",\n"), fmt::join(solid, ",\n"));
}

Baseline::Baseline(std::string_view text, const Path& path) : path_(path), folder_(folder_holding(path)) {
  naming_file(path, [&] {
    const Json json = parse_stored(text, "baseline", baseline_version);
    lists_hidden_ = json.value("lists_hidden", false);
    for (const Json& file : json.value("with_collision", Json::array()))
      with_collision_.insert(text_of(stored_path(file)));
    for (const Json& item : json.at("findings")) {
      const auto severity = severity_named(item.at("severity").get<std::string>());
      if (!severity) refuse("it has the unknown severity {}", item["severity"].dump());
      Entry entry{fault_key(item.at("rule"), item.at("body"), item.value("other_body", "")), *severity};
      if (item.contains("measure")) entry.measure = item["measure"].get<double>();
      entry.placements = item.value("placements", 1.0);
      entry.is_hidden = item.value("hidden", false);
      const std::string file = text_of(stored_path(item.at("path")));
      paths_by_fault_[entry.fault].insert(file);
      by_path_[file].push_back(std::move(entry));
    }
  });
}

// Removes the findings that the baseline lists for `path`. Each entry excuses one finding that is no worse
// than the entry.
size_t Baseline::take_known(std::vector<FindingReport>& findings, const std::string& path) const {
  constexpr double drift = 0.1;  // A measure may worsen by this fraction between exports and still match.
  std::multimap<std::string_view, const Entry*> unspent;
  for (const Entry& entry : by_path_.at(path)) unspent.emplace(entry.fault, &entry);
  return take_excused(findings, [&](const FindingReport& finding) {
    // If the baseline does not list hidden findings, there is no telling whether this one is new, so excuse
    // it.
    if (!lists_hidden_ && !finding.causes.empty()) return true;
    const auto rank = [&](std::optional<double> measure) { return badness_rank(finding.rule, measure); };
    auto mildest = unspent.end();
    const auto [first, last] = unspent.equal_range(fault_key(finding));
    for (auto each = first; each != last; ++each) {
      const Entry& entry = *each->second;
      const double known = rank(entry.measure);
      const bool worse =
          finding.severity > entry.severity || placements_of(finding) > entry.placements ||
          (entry.measure && rank(badness_measure(finding)) > known + drift * std::abs(known) + 1e-9);
      if (!worse && (mildest == unspent.end() || known < rank(mildest->second->measure))) mildest = each;
    }
    if (mildest == unspent.end()) return false;
    unspent.erase(mildest);
    return true;
  });
}

void Baseline::take_known(FileResult& file, const std::string& path) const {
  const auto was_a_fault = [](const Entry& entry) {
    return entry.severity != Severity::note && !entry.is_hidden;
  };
  file.standing = {.had_faults = std::ranges::any_of(by_path_.at(path), was_a_fault),
                   .has_faults = std::ranges::any_of(file.findings, is_fault)};
  file.baselined = take_known(file.findings, path);
  take_known(file.repair.remaining, path);
}

bool Baseline::is_kin(const FileResult& file, const std::string& path, Kinship kinship) const {
  const Path place = folder_ / path_from(path);
  if (kinship != Kinship::same_place)
    return (kinship == Kinship::same_faults || have_one_name(file.path, path)) && !file_exists(place);
  // Whether the baseline's file has the same relative path in another copy of the folder that was given.
  const Path root = folder_holding(path_from(file.root) / "x");
  return relative_to(root, place).starts_with("../") &&
         ("/" + path).ends_with("/" + relative_to(root, path_from(file.path)));
}

// Lets a moved, renamed or copied file use another path's entries. It picks the path whose entries excuse the
// most findings, and returns false if there is none.
bool Baseline::inherit(FileResult& file, Kinship kinship, Heirs& heirs) const {
  std::set<std::string> paths;
  for (const FindingReport& finding : file.findings) {
    if (const auto found = paths_by_fault_.find(fault_key(finding)); found != paths_by_fault_.end())
      paths.insert(found->second.begin(), found->second.end());
  }
  std::pair<size_t, std::string> best;
  for (const std::string& path : paths) {
    if (!is_kin(file, path, kinship)) continue;
    const auto heir = heirs.find(path);
    if (heir != heirs.end() && heir->second != file.path &&
        file_exists(absolute_normal(path_from(heir->second))))
      continue;
    std::vector<FindingReport> trial = file.findings;
    if (const size_t excused = take_known(trial, path); excused > best.first) best = {excused, path};
  }
  if (best.first == 0) return false;
  if (!file_exists(folder_ / path_from(best.second))) {
    heirs[best.second] = file.path;
    file.heir_of = best.second;
    file.unexcused = file.findings;
  }
  take_known(file, best.second);
  return true;
}

// Reports a file that had collision in the baseline and has none now. It stays silent if a waiver, a disabled
// rule or unread content could be the reason.
void Baseline::note_lost_collision(FileResult& file) const {
  if (file.status != Status::audited || file.has_collision || file.may_lack_collision ||
      !file.unchecked.empty() || !with_collision_.contains(relative_to(folder_, path_from(file.path))))
    return;
  const auto bare = std::ranges::find(file.findings, "missing-collision", &FindingReport::rule);
  FindingReport& finding =
      bare != file.findings.end()
          ? *bare
          : file.findings.emplace_back(FindingReport{.rule = "missing-collision",
                                                     .body = text_of(path_from(file.path).stem()),
                                                     .defined_in = file.path});
  finding.severity = Severity::error;
  finding.problem = fmt::format("{} had collision when the baseline was written, and has none now.",
                                path_from(file.path).filename());
  finding.advice =
      "Export it again with its colliders. If you removed them on purpose, write the baseline again.";
  finding.measured["lost"] = 1;
}

void Baseline::excuse(const std::vector<FileResult*>& files, Heirs& heirs) const {
  std::vector<FileResult*> unnamed;
  for (FileResult* file : files) {
    note_lost_collision(*file);
    file->standing = {.has_faults = std::ranges::any_of(file->findings, is_fault)};
    if (const std::string path = relative_to(folder_, path_from(file->path)); by_path_.contains(path)) {
      take_known(*file, path);
    } else if (!file->findings.empty()) {
      unnamed.push_back(file);
    }
  }
  // The closest matches choose first, so that a new file cannot take the entries of a file that only moved.
  for (const Kinship kinship : {Kinship::same_place, Kinship::same_name, Kinship::same_faults})
    std::erase_if(unnamed, [&](FileResult* file) { return inherit(*file, kinship, heirs); });
}

void settle_heirs(std::vector<FileResult>& files) {
  std::set<std::string> taken;
  for (const bool by_name : {true, false}) {
    for (FileResult& file : files) {
      if (file.heir_of.empty() || have_one_name(file.path, file.heir_of) != by_name ||
          taken.insert(file.heir_of).second)
        continue;
      file.findings = file.unexcused;
      file.baselined = 0;
      set_hidden_aside(file);
    }
  }
}

}  // namespace hullcheck
