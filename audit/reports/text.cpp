#include <fmt/ranges.h>

#include "audit/reports/reports.h"

namespace hullcheck {
namespace {

std::string bodies_text(const FileResult& file, const Palette& paint) {
  std::string text = fmt::format(
      "  {}\n", paint(Ink::faint, file.units + (file.bodies.empty() ? "; no meshes or colliders" : "")));
  for (const BodyReport& body : file.bodies) {
    text += fmt::format("  {}  {}{}{}\n", paint(Ink::bold, body.name),
                        body.bounds.isEmpty() ? "no render mesh" : format_size(body.bounds.sizes()),
                        body.triangles == 0 ? "" : ", " + count_of(body.triangles, "triangle"),
                        body.role == "unknown" ? "" : ", " + body.role);
    if (body.colliders.empty()) text += fmt::format("    {}\n", paint(Ink::faint, "no colliders"));
    for (const ColliderReport& collider : body.colliders) {
      const std::string measures =
          !collider.thickness || !collider.volume
              ? paint(Ink::red, collider.failure)
              : fmt::format("{}, {} thick, {}", format_size(collider.bounds.sizes()),
                            format_length(*collider.thickness), format_volume(*collider.volume));
      text += fmt::format("    {:8} {}  {}{}\n", collider.kind, printable(collider.name), measures,
                          collider.trigger ? ", trigger" : "");
    }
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

std::string summary_text(const Run& run, const Palette& paint) {
  const Summary summary = summarise(run);
  std::string text;
  // A note is said once, however many files it holds for.
  std::map<std::string, std::vector<std::string>> noted;
  for (const FileResult& file : run.files) {
    for (const std::string& note : file.notes) noted[note].push_back(file.path);
  }
  for (const auto& [note, paths] : noted)
    text += wrapped(printable((paths.size() == 1 ? paths[0] : count_of(paths.size(), "file")) + ": " + note),
                    "") +
            "\n";
  for (const auto& [rule, counts] : summary.by_rule)
    text += fmt::format("  {:21} {}\n", rule, severities_text(counts, paint));
  text += fmt::format("{} {}", count_of(summary.audited, "file"),
                      reports_findings(run.task) ? "audited" : "read");
  if (reports_findings(run.task)) text += fmt::format(" ({} clean)", summary.clean);
  if (summary.unreadable > 0)
    text += ", " + paint(Ink::red, fmt::format("{} unreadable", summary.unreadable));
  if (summary.skipped > 0) text += fmt::format(", {} skipped", summary.skipped);
  if (!summary.by_severity.empty()) text += ": " + severities_text(summary.by_severity, paint);
  if (summary.waived + summary.baselined > 0)
    text += fmt::format("; not shown: {} waived, {} in the baseline", summary.waived, summary.baselined);
  return text + ".\n" +
         (makes_fixes(run.task)   ? diff_summary(summary, paint)
          : run.task == Task::sim ? scenarios_summary(summary, paint)
                                  : "");
}

}  // namespace

std::string findings_text(const std::vector<FindingReport>& findings, const Palette& paint) {
  std::string text;
  for (const FindingReport& finding : findings) {
    text += fmt::format("  {} {}  {}\n", paint(ink_of(finding.severity), name_of(finding.severity)),
                        paint(Ink::bold, finding.rule), printable(finding.problem));
    if (!finding.advice.empty()) text += fmt::format("    {}\n", paint(Ink::faint, finding.advice));
  }
  return text;
}

std::string statistics_text(const Run& run, const Palette& paint) {
  std::map<std::string, std::map<Severity, size_t>> by_folder;
  for (const FileResult& file : run.files) {
    for (const FindingReport& finding : findings_or_cause(file))
      ++by_folder[Path(file.path).parent_path().generic_string()][finding.severity];
  }
  std::string text;
  for (const auto& [folder, counts] : by_folder)
    text +=
        fmt::format("  {}/  {}\n", printable(folder.empty() ? "." : folder), severities_text(counts, paint));
  return text + (text.empty() ? "" : "\n") + summary_text(run, paint);
}

std::string text_report(const Run& run, const Palette& paint) {
  std::string text;
  for (const FileResult& file : run.files) {
    const bool shows_diff = makes_fixes(run.task) && file.status == Status::audited;
    std::string details = shows_diff ? diff_text(file, paint) : findings_text(findings_or_cause(file), paint);
    if (run.task == Task::inspect && file.status == Status::audited) details += bodies_text(file, paint);
    details += scenarios_text(file.scenarios, paint);
    if (!details.empty())
      text +=
          fmt::format("{}{}\n{}\n", paint(Ink::bold, file.path),
                      file.editor_path.empty() ? "" : "  " + paint(Ink::faint, file.editor_path), details);
  }
  return text + summary_text(run, paint);
}

}  // namespace hullcheck
