#include <fmt/ranges.h>

#include "reports/harm.h"
#include "reports/reports.h"
#include "reports/rows.h"

namespace hullcheck {
namespace {

std::string bodies_text(const FileResult& file, const Palette& paint) {
  std::string text = fmt::format(
      "  {}\n", paint(Ink::faint, file.units + (file.bodies.empty() ? "; no meshes or colliders" : "")));
  for (const BodyReport& body : file.bodies) {
    text += fmt::format("  {}  {}\n", paint(Ink::bold, body.name), measures_text(body));
    if (body.colliders.empty()) text += fmt::format("    {}\n", paint(Ink::faint, "no colliders"));
    for (const ColliderReport& collider : body.colliders)
      text += fmt::format("    {:8} {}  {}\n", collider.kind, printable(collider.name),
                          measures_text(collider, paint));
  }
  return text;
}

std::string severities_text(const std::map<Severity, size_t>& counts, const Palette& paint) {
  std::vector<std::string> parts;
  for (auto count = counts.rbegin(); count != counts.rend(); ++count) {
    parts.push_back(paint(ink_of(count->first), count_of(count->second, name_of(count->first))));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string engines_text(const Summary& summary) {
  constexpr size_t most_listed = 4;
  std::vector<std::string> parts;
  for (const auto& [evidence, count] : summary.engines) {
    const std::string files = summary.engines.size() > 1 ? " for " + count_of(count, "file") : "";
    if (evidence.first != Engine::any)
      parts.push_back(fmt::format("{}{}, from {}", name_of(evidence.first), files, evidence.second));
  }
  if (parts.empty()) return {};
  if (parts.size() > most_listed + 1) {
    const size_t more = parts.size() - most_listed;
    parts.resize(most_listed);
    parts.push_back(fmt::format("and {} more, which the JSON report gives", more));
  }
  if (const auto unknown = summary.engines.find({Engine::any, ""}); unknown != summary.engines.end())
    parts.push_back("not known for " + count_of(unknown->second, "file"));
  return wrapped(printable(fmt::format("Engine: {}.", fmt::join(parts, "; "))), "");
}

// Each note is printed once, however many files have it. Notes that differ only in the list after their colon
// are grouped too, and one of them is printed as an example.
std::string notes_text(const Run& run) {
  struct Noted {
    std::vector<std::string_view> paths;
    std::set<std::string_view> wordings;
  };
  std::map<std::string_view, Noted> by_kind;
  for (const FileResult& file : run.files) {
    for (const std::string_view note : file.notes) {
      Noted& noted = by_kind[note.substr(0, note.find(": "))];
      if (noted.paths.empty() || noted.paths.back() != file.path) noted.paths.emplace_back(file.path);
      noted.wordings.insert(note);
    }
  }
  std::string text;
  for (const auto& [kind, noted] : by_kind) {
    const std::string where =
        noted.paths.size() == 1 ? std::string(noted.paths[0]) : count_of(noted.paths.size(), "file");
    text +=
        wrapped(printable(fmt::format("{}: {}{}", where, *noted.wordings.begin(),
                                      noted.wordings.size() > 1 ? " The JSON report lists the others." : "")),
                "");
  }
  return text;
}

std::string summary_text(const Run& run, const Palette& paint) {
  const Summary summary = summarise(run);
  std::string text;
  text += notes_text(run);
  text += engines_text(summary);
  if (!summary.unread.empty()) text += wrapped(unread_text(summary.unread), "");
  for (const auto& [rule, counts] : summary.by_rule)
    text += fmt::format("  {:21} {}\n", rule, severities_text(counts, paint));
  return text + totals_text(run, paint) + "\n" +
         (makes_fixes(run.task)   ? diff_summary(summary, paint)
          : run.task == Task::sim ? scenarios_summary(summary, paint)
          : run.task == Task::why ? answers_summary(run, paint)
                                  : "");
}

std::string counts_text(std::span<const FindingReport> findings, const Palette& paint) {
  std::map<Severity, size_t> counts;
  for (const FindingReport& finding : findings) ++counts[finding.severity];
  return severities_text(counts, paint);
}

// In a shortened report, a level with hundreds of findings must not push the other files off the screen.
std::string worst_findings_text(const FileResult& file, bool is_shortened, const Palette& paint) {
  constexpr size_t most_in_one_file = 5;
  std::vector<FindingReport> findings = worst_first(findings_or_cause(file));
  if (!is_shortened || findings.size() <= most_in_one_file) return findings_text(findings, paint);
  const std::string rest = counts_text(std::span(findings).subspan(most_in_one_file), paint);
  findings.resize(most_in_one_file);
  return fmt::format("{}  This file also has {}. Audit it alone to see them.\n",
                     findings_text(findings, paint), rest);
}

std::string left_out_text(const std::vector<const FileResult*>& files, const Palette& paint) {
  if (files.empty()) return {};
  std::vector<FindingReport> rows;
  for (const FileResult* file : files) std::ranges::move(findings_or_cause(*file), std::back_inserter(rows));
  return fmt::format("The worst files are above. Not shown: {}{}. Add --top 0 to see them all.\n\n",
                     count_of(files.size(), "more file"),
                     rows.empty() ? "" : ", with " + counts_text(rows, paint));
}

}  // namespace

std::string totals_text(const Run& run, const Palette& paint) {
  const Summary summary = summarise(run);
  std::string text = fmt::format("{} {}", count_of(summary.audited, "file"),
                                 reports_findings(run.task) ? "audited" : "read");
  if (reports_findings(run.task) && summary.rules_run < summary.rules)
    text += fmt::format(" by {} of {} rules", summary.rules_run, summary.rules);
  std::vector<std::string> states;
  if (reports_findings(run.task))
    states.push_back(
        fmt::format("{} {}", summary.clean, summary.baselined > 0 ? "with nothing new" : "clean"));
  if (summary.partly_checked > 0)
    states.push_back(paint(Ink::yellow, fmt::format("{} partly checked", summary.partly_checked)));
  if (!states.empty()) text += fmt::format(" ({})", fmt::join(states, ", "));
  if (summary.unreadable > 0)
    text += ", " + paint(Ink::red, fmt::format("{} unreadable", summary.unreadable));
  if (summary.skipped > 0) text += fmt::format(", {} skipped", summary.skipped);
  if (!summary.by_severity.empty()) text += ": " + severities_text(summary.by_severity, paint);
  if (summary.waived + summary.baselined > 0)
    text += fmt::format("; not shown: {} waived, {} in the baseline", summary.waived, summary.baselined);
  return text + ".";
}

std::string measures_text(const BodyReport& body) {
  return fmt::format("{}{}{}", body.bounds.isEmpty() ? "no render mesh" : format_size(body.bounds.sizes()),
                     body.triangles == 0 ? "" : ", " + count_of(body.triangles, "triangle"),
                     body.role == "unknown" ? "" : ", " + body.role);
}

std::string measures_text(const ColliderReport& collider, const Palette& paint) {
  const std::string trigger = collider.trigger ? ", trigger" : "";
  if (!collider.thickness || !collider.volume) return paint(Ink::red, collider.failure) + trigger;
  return fmt::format("{}, {} thick, {}{}", format_size(collider.upright_size()),
                     format_length(*collider.thickness), format_volume(*collider.volume), trigger);
}

std::string problem_text(const FindingReport& finding) {
  return fmt::format("{}{}{}", finding.line > 0 ? fmt::format("Line {}: ", finding.line) : "",
                     finding.problem,
                     finding.uses > 1 ? fmt::format(" This affects {} placements.", finding.uses) : "");
}

std::string findings_text(const std::vector<FindingReport>& findings, const Palette& paint) {
  std::string text;
  for (const FindingReport& finding : findings) {
    text += fmt::format("  {} {}  {}\n", paint(ink_of(finding.severity), name_of(finding.severity)),
                        paint(Ink::bold, finding.rule), printable(problem_text(finding)));
    if (!finding.advice.empty()) text += fmt::format("    {}\n", paint(Ink::faint, finding.advice));
  }
  return text;
}

std::string statistics_text(const Run& run, const Palette& paint) {
  std::map<std::string, std::map<Severity, size_t>> by_folder;
  for (const FileResult& file : run.files) {
    for (const FindingReport& finding : findings_or_cause(file))
      ++by_folder[text_of(path_from(file.path).parent_path())][finding.severity];
  }
  std::string text;
  for (const auto& [folder, counts] : by_folder)
    text +=
        fmt::format("  {}/  {}\n", printable(folder.empty() ? "." : folder), severities_text(counts, paint));
  return text + (text.empty() ? "" : "\n") + summary_text(run, paint);
}

std::string text_report(const Run& run, const Palette& paint, size_t most_files) {
  const bool is_brief = has_many_answers(run);
  const bool is_shortened = most_files > 0 && run.files.size() > 1;
  std::vector<const FileResult*> files;
  files.reserve(run.files.size());
  for (const FileResult& file : run.files) files.push_back(&file);
  if (run.task != Task::inspect) files = worst_first(std::move(files));

  std::string text;
  size_t shown = 0;
  std::vector<const FileResult*> left_out;
  for (const FileResult* file : files) {
    const bool shows_diff = makes_fixes(run.task) && file->status == Status::audited;
    std::string details =
        shows_diff ? diff_text(*file, paint) : worst_findings_text(*file, is_shortened, paint);
    if (run.task == Task::inspect && file->status == Status::audited) details += bodies_text(*file, paint);
    details += scenarios_text(file->scenarios, paint) + answers_text(*file, is_brief, paint);
    if (details.empty()) continue;
    if (is_shortened && ++shown > most_files && file->repair.refusal.empty()) {
      left_out.push_back(file);
    } else {
      text +=
          fmt::format("{}{}\n{}\n", paint(Ink::bold, file->path),
                      file->editor_path.empty() ? "" : "  " + paint(Ink::faint, file->editor_path), details);
    }
  }
  return text + left_out_text(left_out, paint) + summary_text(run, paint);
}

}  // namespace hullcheck
