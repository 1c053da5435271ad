#include "audit/examine.h"

#include "importers/import.h"
#include "rules/catalogue.h"

namespace hullcheck {

FileResult examine(Task task, const Input& input, const Settings& settings) {
  const std::string path = input.path.generic_string();
  if (!input.problem.empty()) return {path, Status::unreadable, input.problem};
  if (!is_asset_path(input.path))
    return {path, Status::skipped, "it is not a kind of file that hullcheck reads"};
  try {
    SourceFiles files(settings.import.limits);
    const Asset asset = import_asset(input.path, files, settings.import);
    FileResult result{.path = path, .units = asset.units};
    if (task == Task::inspect) {
      for (const Body& body : asset.bodies) result.bodies.push_back(report_of(body));
    } else {
      for (const Finding& finding : run_rules(asset, settings.rules))
        result.findings.push_back(report_of(finding, asset));
    }
    return result;
  } catch (const ReadError& error) {
    return {path, Status::unreadable, error.what()};
  } catch (const std::exception& error) {
    return {path, Status::unreadable, fmt::format("hullcheck failed on it ({})", error.what())};
  }
}

}  // namespace hullcheck
