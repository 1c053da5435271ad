// The review diff: for each body, what would change and why.
#include <fmt/ranges.h>

#include "reports/harm.h"
#include "reports/reports.h"

namespace hullcheck {
namespace {

std::string shape_text(const ColliderReport& collider) {
  return collider.failure.empty() ? fmt::format("{} {}", collider.kind, format_size(collider.upright_size()))
                                  : collider.failure;
}

std::string_view grade_text(Grade grade) {
  constexpr std::array<std::string_view, 4> texts{
      "proven in simulation", "the collision is the same solid as before",
      "no scenario showed the fault, and none got worse", "not simulated"};
  return texts.at(static_cast<size_t>(grade));
}

std::string fix_text(const FixReport& fix, const Palette& paint) {
  std::string text;
  for (const FindingReport& finding : fix.answers)
    text += fmt::format("    {}  {}\n", paint(ink_of(finding.severity), finding.rule),
                        printable(problem_text(finding)));
  if (fix.state == FixState::dropped) {
    return text +
           fmt::format("      {} {}\n", paint(Ink::red, "Not fixed:"),
                       printable(fix.reason + (fix.summary.empty() ? "" : " (tried: " + fix.summary + ")")));
  }
  text += fmt::format("      {}  {}\n", paint(Ink::bold, fix.summary),
                      fix.partial ? paint(Ink::yellow, "[partial]")
                                  : paint(fix.grade == Grade::proven ? Ink::green : Ink::faint,
                                          fmt::format("[{}]", grade_text(fix.grade))));
  for (const EditReport& edit : fix.edits) {
    text += fmt::format("      {}\n{}", edit_text(edit, paint), wrapped(values_text(edit), "          "));
  }
  for (const std::string& line : effects_of(fix)) text += fmt::format("      {}\n", paint(Ink::faint, line));
  for (const auto& [body, before, after] : fix.scenarios) {
    if (before.verdict != Verdict::fail && after.verdict != Verdict::fail) continue;
    text += fmt::format("      {} {}: {}, {}\n        now {}, {}\n", before.name, printable(before.body),
                        paint(ink_of(before.verdict), name_of(before.verdict)), printable(before.message),
                        paint(ink_of(after.verdict), name_of(after.verdict)), printable(after.message));
    text += wrapped(printable(after.remedy), "        ");
  }
  if (fix.state == FixState::offered)
    text +=
        fmt::format("      {} {}.\n", paint(Ink::yellow, "Not accepted until you review it or pass --all:"),
                    printable(fix.reason));
  else if (!fix.reason.empty())
    text += fmt::format("      {} {}.\n", paint(Ink::yellow, "Take care:"), printable(fix.reason));
  return text;
}

// What is left for the user to do about the fixes to packages.
std::string editor_steps(const Summary& summary, size_t fix_count) {
  std::string text;
  if (fix_count > 0 && summary.scripts.empty() && summary.refused == 0)
    text +=
        "Packages are never changed in place: use --out DIR, and run the script that it writes in the Unreal "
        "editor.\n";
  if (!summary.scripts.empty()) {
    text += wrapped(printable(fmt::format("To fix the packages, run {} in the Unreal editor (Tools > Execute "
                                          "Python Script), then audit again.",
                                          fmt::join(summary.scripts, " and "))),
                    "");
  }
  if (!summary.rewritten.empty()) {
    text += wrapped(fmt::format("Experimental: {} rewritten without the editor. Such copies have not been "
                                "tested in an Unreal editor, so keep the originals.",
                                count_of(summary.rewritten.size(), "package")),
                    "");
  }
  return text;
}

}  // namespace

std::string_view values_text(const EditReport& edit) {
  return edit.editor_values.starts_with("Vertices") ? std::string_view() : edit.editor_values;
}

std::string edit_text(const EditReport& edit, const Palette& paint) {
  const ColliderReport before = edit.before.value_or(ColliderReport{});
  const ColliderReport after = edit.after.value_or(ColliderReport{});
  const std::string names =
      before.name == after.name ? after.name : fmt::format("{} -> {}", before.name, after.name);
  switch (edit.action) {
    case Action::remove:
      return paint(Ink::red, fmt::format("- {}  {}", before.name, shape_text(before)));
    case Action::add:
      return paint(Ink::green, fmt::format("+ {}  {}", after.name, shape_text(after)));
    case Action::replace:
      return paint(Ink::yellow, fmt::format("~ {}  {} -> {}", names, shape_text(before), shape_text(after)));
    case Action::rebind:
      return paint(Ink::yellow, "~ " + names);
  }
  return {};
}

std::vector<std::string> effects_of(const FixReport& fix) {
  const MassReport& before = fix.mass_before;
  const MassReport& after = fix.mass_after;
  std::vector<std::string> lines{fmt::format("volume {} -> {}, pieces {} -> {}", format_volume(before.volume),
                                             format_volume(after.volume), before.pieces, after.pieces)};
  if (before.volume > 0 && after.volume > 0)
    lines[0] += ", centre of mass moves " + format_length((after.centre - before.centre).norm());
  if (fix.fit) {
    lines.push_back(fmt::format(
        "fit: {:.1f}% of free space still blocked, {:.1f}% of the surface covered, largest gap {}",
        100 * fix.fit->blocked, 100 * fix.fit->covered, format_length(fix.fit->largest_gap)));
    if (fix.fit->buried > 0)
      lines.push_back(fmt::format("things would hover over {:.1f}% of the surface that they can rest on",
                                  100 * fix.fit->buried));
    if (fix.fit->uncapped && !fix.partial) lines.push_back(advice_on_cap(*fix.fit->uncapped));
  }
  return lines;
}

std::string diff_text(const FileResult& file, const Palette& paint) {
  std::vector<std::pair<std::string, std::string>> by_body;
  const auto text_of = [&](const std::string& body) -> std::string& {
    const auto found = std::ranges::find(by_body, body, &std::pair<std::string, std::string>::first);
    return found != by_body.end() ? found->second : by_body.emplace_back(body, "").second;
  };
  for (const FixReport& fix : file.repair.fixes) text_of(fix.body) += fix_text(fix, paint);
  std::vector<FindingReport> unanswered = unanswered_findings(file);
  std::erase_if(unanswered, [](const FindingReport& finding) { return finding.severity == Severity::note; });

  std::string text;
  for (const auto& [body, fixes] : by_body) text += fmt::format("  {}\n{}", paint(Ink::cyan, body), fixes);
  text += findings_text(worst_first(std::move(unanswered)), paint);
  if (!file.repair.instruction.empty()) text += fmt::format("  {}\n", printable(file.repair.instruction));
  for (const std::string& copy : file.repair.rewritten)
    text += fmt::format("  {} {}\n", paint(Ink::yellow, "Rewritten (experimental):"), printable(copy));
  if (file.repair.written && file.repair.rewritten.empty())
    text += fmt::format("  {}\n", paint(Ink::green, "Written."));
  if (!file.repair.refusal.empty())
    text += fmt::format("  {} {}\n", paint(Ink::red, "Not written:"), printable(file.repair.refusal));
  return text;
}

std::string diff_summary(const Summary& summary, const Palette& paint) {
  std::map<FixState, size_t> fixes = summary.fixes;
  std::vector<std::string> parts{count_of(fixes[FixState::accepted] + fixes[FixState::by_hand], "fix") +
                                 " verified"};
  if (fixes[FixState::by_hand] > 0)
    parts[0] += fmt::format(" ({} for the Unreal editor)", fixes[FixState::by_hand]);
  if (fixes[FixState::offered] > 0)
    parts.push_back(fmt::format("{} offered for review", fixes[FixState::offered]));
  if (fixes[FixState::dropped] > 0) parts.push_back(fmt::format("{} dropped", fixes[FixState::dropped]));
  if (summary.written > 0) parts.push_back(paint(Ink::green, count_of(summary.written, "file") + " written"));
  if (summary.refused > 0)
    parts.push_back(paint(Ink::red, count_of(summary.refused, "file") + " not written"));
  const bool dry_run = summary.written + summary.refused == 0 && fixes[FixState::accepted] > 0;
  return fmt::format("{}.{}\n{}", fmt::join(parts, ", "),
                     dry_run ? " Nothing was written: add --write or --out DIR." : "",
                     editor_steps(summary, fixes[FixState::by_hand]));
}

}  // namespace hullcheck
