#include "reports/harm.h"

#include "reports/rows.h"

namespace hullcheck {

Harm harm_of(const FindingReport& finding) {
  return {finding.severity, finding.motion, finding.uses, finding.size};
}

Harm harm_of(const FileResult& file) {
  Harm worst;
  for (const FindingReport& row : rows_of(file)) worst = std::max(worst, harm_of(row));
  // A file whose fixes were written is ranked by the findings that it had before.
  for (const FindingReport& finding : file.findings) worst = std::max(worst, harm_of(finding));
  if (std::ranges::any_of(file.answers, &Answer::has_cause)) worst.severity = Severity::error;
  return worst;
}

std::vector<FindingReport> worst_first(std::vector<FindingReport> findings) {
  std::ranges::stable_sort(findings, std::greater{}, [](const FindingReport& each) { return harm_of(each); });
  return findings;
}

std::vector<const FileResult*> worst_first(std::vector<const FileResult*> files) {
  std::map<const FileResult*, Harm> harms;
  for (const FileResult* file : files) harms[file] = harm_of(*file);
  std::ranges::stable_sort(files, std::greater{}, [&](const FileResult* file) { return harms[file]; });
  return files;
}

}  // namespace hullcheck
