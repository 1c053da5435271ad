// Each file is a test case. It fails if the file would fail the run, and is an error if the file is
// unreadable. A file that was only partly checked is never shown as passed.
#include <tinyxml2.h>

#include "reports/reports.h"
#include "reports/rows.h"

namespace hullcheck {
namespace {

// The name of the XML element that gives the outcome of the file's test.
std::string outcome_of(const FileResult& file) {
  if (file.status == Status::unreadable) return "error";
  if (fails(file)) return "failure";
  if (file.unchecked.empty()) return "system-out";
  return file.require_complete ? "error" : "skipped";
}

}  // namespace

std::string junit_report(const Run& run) {
  tinyxml2::XMLDocument document;
  document.InsertEndChild(document.NewDeclaration());
  tinyxml2::XMLElement& suites = *document.InsertEndChild(document.NewElement("testsuites"))->ToElement();
  tinyxml2::XMLElement& suite = *suites.InsertNewChildElement("testsuite");
  std::map<std::string, uint64_t> counts{{"tests", 0}, {"failures", 0}, {"errors", 0}, {"skipped", 0}};
  for (const FileResult& file : ListedFiles(run)) {
    if (file.status == Status::skipped && file.unchecked.empty()) continue;
    ++counts["tests"];
    tinyxml2::XMLElement& test = *suite.InsertNewChildElement("testcase");
    test.SetAttribute("classname", "hullcheck");
    test.SetAttribute("name", printable(file.path).c_str());
    const std::vector<FindingReport> rows = rows_of(file);
    if (rows.empty()) continue;
    std::string text;
    for (const FindingReport& row : rows)
      text += fmt::format("{} {}: {}\n", name_of(row.severity), row.rule, printable(row.message()));
    const FindingReport& worst = *std::ranges::max_element(rows, {}, &FindingReport::severity);
    const std::string kind = outcome_of(file);
    tinyxml2::XMLElement& outcome = *test.InsertNewChildElement(kind.c_str());
    outcome.SetText(text.c_str());
    if (kind == "system-out") continue;
    if (kind == "skipped") {
      ++counts[kind];
      outcome.SetAttribute("message", printable(rows.back().problem).c_str());
      continue;
    }
    ++counts[kind + "s"];
    outcome.SetAttribute("type", worst.rule.c_str());
    outcome.SetAttribute("message", printable(worst.problem).c_str());
  }
  for (tinyxml2::XMLElement* element : {&suites, &suite}) {
    element->SetAttribute("name", "hullcheck");
    for (const auto& [name, count] : counts) element->SetAttribute(name.c_str(), count);
  }
  tinyxml2::XMLPrinter printer;
  document.Print(&printer);
  return printer.CStr();
}

}  // namespace hullcheck
