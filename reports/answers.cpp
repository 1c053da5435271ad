// What `why` prints.
#include <fmt/ranges.h>

#include "reports/reports.h"

namespace hullcheck {
namespace {

std::string labelled(std::string_view label, const std::string& text, const Palette& paint) {
  constexpr std::string_view indent = "               ";
  if (text.empty()) return {};
  return fmt::format("    {} {}", paint(Ink::faint, fmt::format("{:10}", label)),
                     wrapped(printable(text), indent).substr(indent.size()));
}

// Whether the symptom happened without an explanation. Only tunnelling and falling can be blamed on the
// engine's limits.
bool is_unexplained(const Answer& answer) {
  return answer.is_reproduced && answer.symptom != Symptom::tunnel && answer.symptom != Symptom::fall;
}

// `alike` holds answers that share one cause, which is printed once.
std::string answer_text(const std::vector<const Answer*>& alike, const FileResult& file,
                        const Palette& paint) {
  const Answer& first = *alike.front();
  std::vector<std::string_view> symptoms;
  std::vector<std::string> evidence;
  for (const Answer* answer : alike) {
    symptoms.push_back(name_of(answer->symptom));
    if (answer->is_reproduced) evidence.push_back(answer->evidence);
  }
  if (evidence.empty()) evidence = {first.evidence};
  const std::string finding =
      first.other_faults.empty() && !is_unexplained(first) ? "the collision is sound" : "no rule explains it";
  const std::string verdict = first.has_cause() ? paint(Ink::red, "a cause was found")
                              : first.is_reproduced
                                  ? paint(Ink::yellow, "it happened in simulation, but " + finding)
                                  : paint(Ink::green, "it did not happen in simulation, and " + finding);
  std::string text =
      fmt::format("  {}  {}: {}\n", paint(Ink::cyan, first.body), fmt::join(symptoms, ", "), verdict);
  text += labelled("Cause",
                   first.rule.empty() ? first.cause : fmt::format("{} [{}]", first.cause, first.rule), paint);
  text += labelled("Collider", fmt::format("{}", fmt::join(first.colliders, ", ")), paint);
  if (first.has_cause() && first.defined_in != file.path)
    text += labelled("In file", first.defined_in, paint);
  text += labelled("Evidence", fmt::format("{}", fmt::join(evidence, " ")), paint);
  return text + labelled(first.has_cause() ? "Remedy" : "What helps", first.remedy, paint);
}

}  // namespace

std::string answers_text(const FileResult& file, bool is_brief, const Palette& paint) {
  std::vector<std::vector<const Answer*>> groups;
  for (const Answer& answer : file.answers) {
    if (is_brief && !answer.has_cause() && !answer.is_reproduced) continue;
    const auto same =
        std::find_if(groups.rbegin(), groups.rend(), [&](const std::vector<const Answer*>& group) {
          return answer.has_cause() && group.front()->body == answer.body &&
                 group.front()->cause == answer.cause;
        });
    (same != groups.rend() ? *same : groups.emplace_back()).push_back(&answer);
  }
  std::string text;
  for (const std::vector<const Answer*>& alike : groups) text += answer_text(alike, file, paint);
  return text;
}

bool has_many_answers(const Run& run) {
  constexpr size_t most_told_in_full = 3;
  size_t answers = 0;
  for (const FileResult& file : run.files) answers += file.answers.size();
  return answers > most_told_in_full;
}

std::string answers_summary(const Run& run, const Palette& paint) {
  std::set<std::pair<std::string_view, std::string_view>> bodies;
  std::set<std::pair<std::string_view, std::string_view>> with_a_cause;
  std::set<std::string> other_faults;
  std::string speed_limit;
  bool has_happened = false;
  for (const FileResult& file : run.files) {
    for (const Answer& answer : file.answers) {
      bodies.emplace(file.path, answer.body);
      if (answer.has_cause()) with_a_cause.emplace(file.path, answer.body);
      other_faults.insert(answer.other_faults.begin(), answer.other_faults.end());
      has_happened |= is_unexplained(answer);
      if (answer.symptom == Symptom::tunnel && !answer.is_reproduced) speed_limit = answer.remedy;
    }
  }
  if (bodies.empty()) return "No mesh or collider was found, so there is nothing to explain.\n";
  const bool is_alone = bodies.size() == 1;
  if (!with_a_cause.empty()) {
    const std::string where =
        is_alone ? "" : fmt::format(" on {} of {} bodies", with_a_cause.size(), bodies.size());
    return paint(Ink::red, fmt::format("A cause was found{}.", where)) + "\n";
  }
  const std::string subject =
      is_alone ? printable(bodies.begin()->second) : fmt::format("all {} bodies", bodies.size());
  std::string text =
      other_faults.empty()
          ? paint(Ink::green, fmt::format("No cause was found: the collision of {} is sound.", subject)) +
                "\n"
          : fmt::format(
                "No cause was found, but there are other faults, which `hullcheck audit` will show: {}.\n",
                fmt::join(other_faults, ", "));
  if (has_happened && other_faults.empty())
    text = "No rule finds a fault, but the symptom did happen in simulation; see above.\n";
  if (!has_many_answers(run)) return text;
  // The answers that found nothing were not printed, so give the advice on tunnelling here.
  if (is_alone && !speed_limit.empty()) text += labelled("Tunnelling", speed_limit, paint);
  return text + "Name one body and a --symptom to see what was tried, and what else may help.\n";
}

}  // namespace hullcheck
