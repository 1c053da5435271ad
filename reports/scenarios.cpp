// The `sim` table.
#include "reports/reports.h"

namespace hullcheck {

namespace {

std::string trials_text(const ScenarioResult& result) {
  if (result.verdict == Verdict::skip) return {};
  const auto trials = static_cast<size_t>(result.measured.at("cells"));
  const auto failed = static_cast<size_t>(result.measured.at("failed_cells"));
  const size_t alike = result.mishaps.empty() ? trials - failed : failed;
  if (trials == 1) return "1 trial";
  return alike == trials ? fmt::format("all {} trials", trials)
                         : fmt::format("{} of {} trials", alike, trials);
}

}  // namespace

Ink ink_of(Verdict verdict) {
  constexpr std::array inks{Ink::green, Ink::red, Ink::yellow, Ink::faint};
  return inks.at(static_cast<size_t>(verdict));
}

std::string scenarios_text(const std::vector<ScenarioResult>& scenarios, const Palette& paint) {
  std::string text;
  for (auto first = scenarios.begin(); first != scenarios.end();) {
    // Bodies can share a name, so a body's rows end where the list of scenarios starts again.
    const auto end = std::find_if(first + 1, scenarios.end(),
                                  [&](const ScenarioResult& next) { return next.name == first->name; });
    const std::span rows(std::exchange(first, end), end);
    const auto skipped_alike = [&](const ScenarioResult& row) {
      return row.verdict == Verdict::skip && row.message == rows[0].message;
    };
    if (std::ranges::all_of(rows, skipped_alike)) {
      text += fmt::format("  {}\n",
                          paint(Ink::faint, fmt::format("{}  skip: {}", rows[0].body, rows[0].message)));
      continue;
    }
    text += fmt::format("  {}\n", paint(Ink::cyan, rows[0].body));
    for (const ScenarioResult& row : rows) {
      const std::string indent(35, ' ');
      const auto lines_of = [&](const std::string& words) { return wrapped(printable(words), indent, 120); };
      text += fmt::format("    {:7}{} {:17}{}", row.name,
                          paint(ink_of(row.verdict), fmt::format("{:6}", name_of(row.verdict))),
                          trials_text(row), lines_of(row.message).substr(indent.size()));
      if (!row.mishaps.empty() && row.measured.at("cells") > 1)
        text += fmt::format("{}{}\n", indent, paint(Ink::faint, "worst: " + printable(row.worst)));
      if (row.verdict != Verdict::skip) text += lines_of(row.remedy);
      for (const Event& event : row.recording.timeline) {
        text += fmt::format("{:35}step {:3}  {:.3f} s  {}{}\n", "", event.step, event.time, event.what,
                            event.steps_lasted > 1 ? fmt::format(", for {} steps", event.steps_lasted) : "");
      }
    }
  }
  return text;
}

std::string scenarios_summary(const Summary& summary, const Palette& paint) {
  std::map<Verdict, size_t> counts = summary.verdicts;
  return fmt::format(
      "Scenarios: {} passed, {}, {} gave advice, {} skipped.\n"
      "A result in Bullet is evidence, not a promise, for Chaos, PhysX or Jolt.\n",
      counts[Verdict::pass],
      paint(counts[Verdict::fail] > 0 ? Ink::red : Ink::green,
            fmt::format("{} failed", counts[Verdict::fail])),
      counts[Verdict::advice], counts[Verdict::skip]);
}

}  // namespace hullcheck
