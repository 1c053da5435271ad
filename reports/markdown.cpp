// A task list in GitHub's Markdown: a check box for each asset, with its findings and their remedies.
#include <fmt/ranges.h>

#include "base/text.h"
#include "reports/harm.h"
#include "reports/reports.h"
#include "reports/rows.h"

namespace hullcheck {
namespace {

// GitHub refuses a comment of more than 65,536 characters. This leaves room for the closing lines.
constexpr size_t longest_comment = 64'000;

// Names from files must not become markup, links or mentions.
std::string markdown_text(const std::string& text) {
  constexpr std::string_view markup = "\\`*_[]<>&~|$!";
  constexpr std::string_view word_joiner =
      "&#8288;";  // A backslash would not stop @name or #123 being linked.
  std::string safe;
  for (const char letter : printable(text)) {
    if (markup.find(letter) != std::string_view::npos) safe += '\\';
    safe += letter;
    if (letter == '@' || letter == '#') safe += word_joiner;
  }
  return replaced(replaced(safe, "://", "\\://"), "www.", "www\\.");
}

// A code span ends at the first run of backticks that is as long as the one that opened it.
std::string code_span(const std::string& text) {
  std::string fence = "`";
  while (text.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", printable(text));
}

struct TaskItem {
  std::string heading;
  std::string details;
};

std::string fix_line(const FixReport& fix, const FileResult& file) {
  if (fix.state == FixState::dropped || (fix.state == FixState::accepted && file.repair.written)) return {};
  return fmt::format(
      "  - {} for {}: {}\n", fix.state == FixState::offered ? "Fix to review" : "Verified fix",
      code_span(fix.edits.size() == 1 ? fix.edits.front().before.value_or(ColliderReport{fix.body}).name
                                      : fix.body),
      markdown_text(fix.summary));
}

TaskItem task_for(const FileResult& file, const std::vector<FindingReport>& rows) {
  TaskItem task;
  std::vector<std::string> rules;
  for (const FindingReport& row : rows) {
    if (std::ranges::count(rules, row.rule) == 0) rules.push_back(row.rule);
    task.details += fmt::format("  - **{}** `{}`: {}{}\n", name_of(row.severity), row.rule,
                                markdown_text(problem_text(row)),
                                row.advice.empty() ? "" : "\\\n    " + markdown_text(row.advice));
  }
  for (const FixReport& fix : file.repair.fixes) task.details += fix_line(fix, file);
  task.heading = fmt::format("- [ ] {}: {}\n", code_span(file.path), fmt::join(rules, ", "));
  return task;
}

}  // namespace

std::string markdown_report(const Run& run, size_t most_files) {
  const ListedFiles files(run);
  std::vector<TaskItem> tasks;
  for (const FileResult* file : files.worst_first()) {
    const std::vector<FindingReport> rows = worst_first(rows_of(*file));
    if (!rows.empty()) tasks.push_back(task_for(*file, rows));
  }
  const size_t left_out = most_files > 0 && tasks.size() > most_files ? tasks.size() - most_files : 0;
  tasks.resize(tasks.size() - left_out);

  std::string text = fmt::format("## hullcheck\n\n{}\n\n", markdown_text(totals_text(run, {})));
  if (tasks.empty()) return text + "There is nothing to do.\n";
  size_t length = text.size();
  for (const TaskItem& task : tasks) length += task.heading.size();
  size_t without_details = 0;
  for (const TaskItem& task : tasks) {
    length += task.details.size();
    const bool fits = length <= longest_comment;
    text += fits ? task.heading + task.details : task.heading;
    without_details += fits ? 0 : 1;
  }
  if (without_details > 0)
    text += fmt::format("\nTo keep this comment short, it gives no remedies for the last {}.\n",
                        count_of(without_details, "asset"));
  if (left_out > 0)
    text += fmt::format("\nNot listed: {} with less harmful findings.\n", count_of(left_out, "asset"));
  return text;
}

}  // namespace hullcheck
