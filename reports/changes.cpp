// What `watch` prints: the findings that appeared or cleared.
#include <fmt/chrono.h>

#include "audit/results/json_parts.h"
#include "reports/reports.h"

namespace hullcheck {

std::string changes_text(const std::vector<FindingChange>& changes, const Palette& paint) {
  std::string text;
  const std::string time = fmt::format("{:%T}", fmt::localtime(std::time(nullptr)));
  for (const auto& [path, appeared, finding] : changes) {
    text +=
        fmt::format("{} {} {}  ", paint(Ink::faint, time),
                    appeared ? paint(ink_of(finding.severity), "appeared") : paint(Ink::green, "cleared "),
                    paint(Ink::bold, path));
    text += appeared ? fmt::format("{} {}  {}\n", name_of(finding.severity), finding.rule,
                                   printable(finding.message()))
                     : fmt::format("{}{}{}\n", finding.rule, finding.body.empty() ? "" : " on ",
                                   printable(finding.body));
  }
  return text;
}

std::string changes_json(const std::vector<FindingChange>& changes) {
  std::string lines;
  for (const auto& [path, appeared, finding] : changes) {
    lines += json_text({{"schema", report_schema},
                        {"change", appeared ? "appeared" : "cleared"},
                        {"path", path},
                        {"finding", finding_json(finding)}});
    lines += '\n';
  }
  return lines;
}

}  // namespace hullcheck
