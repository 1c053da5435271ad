// What became of one file. These are plain values that name things rather than point to them,
// so that they outlive the asset and can be stored.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "importers/asset.h"
#include "rules/finding.h"

namespace hullcheck {

using Measures = std::map<std::string, double>;

struct FindingReport {
  std::string rule;
  Severity severity = Severity::error;
  std::string body;
  std::string other_body;
  std::vector<std::string> colliders;
  std::string problem;
  std::string advice;
  Measures measured;

  std::string message() const { return advice.empty() ? problem : problem + " " + advice; }
};

struct ColliderReport {
  std::string name;
  std::string kind;
  Bounds bounds;
  std::optional<double> thickness;  // Absent, like the volume, where it does not cook.
  std::optional<double> volume;
  std::string failure;
  bool trigger = false;
};

struct BodyReport {
  std::string name;
  std::string role;
  Bounds bounds;
  size_t triangles = 0;
  std::vector<ColliderReport> colliders;
};

enum class Status { audited, unreadable, skipped };
std::string_view name_of(Status status);

struct FileResult {
  std::string path;  // As reached from the argument, with forward slashes.
  Status status = Status::audited;
  std::string cause;  // Why it is unreadable or skipped.
  std::string units;  // As the file states them.
  std::vector<FindingReport> findings;
  std::vector<BodyReport> bodies;
};

FindingReport report_of(const Finding& finding, const Asset& asset);
ColliderReport report_of(const Collider& collider);
BodyReport report_of(const Body& body);

// The file's findings, or for an unreadable file its cause as an `unreadable-file` finding.
std::vector<FindingReport> findings_or_cause(const FileResult& file);

}  // namespace hullcheck
