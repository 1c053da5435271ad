// A test case for each file. It fails on what would fail the run, and is in error if the file is unreadable.
#include <tinyxml2.h>

#include "audit/reports/reports.h"
#include "audit/reports/rows.h"

namespace hullcheck {

std::string junit_report(const Run& run) {
  tinyxml2::XMLDocument document;
  document.InsertEndChild(document.NewDeclaration());
  tinyxml2::XMLElement& suites = *document.InsertEndChild(document.NewElement("testsuites"))->ToElement();
  tinyxml2::XMLElement& suite = *suites.InsertNewChildElement("testsuite");
  std::map<std::string, uint64_t> counts{{"tests", 0}, {"failures", 0}, {"errors", 0}};
  for (const FileResult& file : run.files) {
    if (file.status == Status::skipped) continue;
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
    const std::string kind = file.status == Status::unreadable ? "error"
                             : fails(file)                     ? "failure"
                                                               : "system-out";
    tinyxml2::XMLElement& outcome = *test.InsertNewChildElement(kind.c_str());
    outcome.SetText(text.c_str());
    if (kind == "system-out") continue;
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
