// What became of one file. These are plain values that name things rather than point to them,
// so that they outlive the asset and can be stored.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fixers/edit.h"
#include "importers/asset.h"
#include "rules/finding.h"
#include "runtime/simulate.h"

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
  std::string view;  // What the review page draws, as JSON; only when asked for.

  std::string message() const { return advice.empty() ? problem : problem + " " + advice; }
};

struct FindingChange {
  std::string path;
  bool appeared = false;  // Otherwise it cleared.
  FindingReport finding;
};

struct ColliderReport {
  std::string name;
  std::string kind;
  Bounds bounds;
  Vec3 size = Vec3::Zero();         // Along its own axes, longest first.
  std::optional<double> thickness;  // Absent, like the volume, where it does not cook.
  std::optional<double> volume;
  std::string failure;
  bool trigger = false;
  std::optional<Mesh> mesh;  // As authored; only when asked for.
};

struct BodyReport {
  std::string name;
  std::string role;
  Bounds bounds;
  size_t triangles = 0;
  std::vector<ColliderReport> colliders;
};

// A body or a collider, by what survives rewriting its file.
struct Reference {
  std::string name;
  Bounds bounds;
};

struct EditReport {
  Edit::Action action = Edit::Action::remove;
  Reference body;
  std::optional<ColliderReport> before;  // For `add`, the collider whose conventions it follows.
  std::optional<ColliderReport> after;
  Shape shape;
  Reference new_body;
  std::string editor_values;  // For a package.
};

struct MassReport {
  double volume = 0;
  Vec3 centre = Vec3::Zero();
  size_t pieces = 0;
};

// `offered` is verified, but waits for a person to accept it. `by_hand` is for a file that we never write.
enum class FixState { accepted, offered, dropped, by_hand };
std::string_view name_of(FixState state);
std::string_view name_of(Edit::Action action);

// `proven`: a scenario failed before and passes after. `equivalent`: the collision is the same solid.
enum class Grade { proven, equivalent, not_reproduced, not_simulated };
std::string_view name_of(Grade grade);

struct ScenarioChange {
  size_t body = 0;  // Its index before the fix.
  ScenarioResult before;
  ScenarioResult after;
};

struct FixReport {
  FixState state = FixState::dropped;
  std::string body;                    // The one whose collision changes.
  std::vector<FindingReport> answers;  // The finding that it was made for, then others that it clears.
  std::string summary;
  std::string reason;  // Why it is offered or dropped.
  std::vector<EditReport> edits;
  MassReport mass_before;
  MassReport mass_after;
  Measures fit;
  Grade grade = Grade::not_simulated;
  std::vector<ScenarioChange> scenarios;
  std::string view;
};

inline bool can_be_planned(const FixReport& fix) {
  return fix.state == FixState::accepted || fix.state == FixState::offered;
}

// A file that a result depends on. Its path is as reached from the argument.
struct SourceHash {
  std::string path;
  std::string hash;

  bool operator==(const SourceHash&) const = default;
};

struct FileOutput {
  std::string path;
  std::string bytes;
};

// What `fix` adds to a file's result.
struct Repair {
  std::vector<FixReport> fixes;
  std::vector<FindingReport> remaining;  // The findings once the accepted fixes are written.
  std::vector<FileOutput> outputs;       // In the order to write them. Emptied once that is done.
  std::vector<std::string> side_files;
  bool written = false;
  bool changed_in_place = false;
  std::string instruction;  // What the user must do besides.
  std::string refusal;      // Why it was not written.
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
  std::vector<ScenarioResult> scenarios;
  std::string root;        // The folder that it was found under.
  std::string write_root;  // The folder that its outputs must be in, where that is another.
  std::string editor_path;
  std::vector<SourceHash> sources;  // One that was looked for in vain has an empty hash.
  Repair repair;
  std::vector<std::string> notes;
  std::map<std::string, std::string> meshes;  // Those that its views name, packed.

  // Set by the batch.
  std::optional<Severity> fail_on = Severity::error;
  size_t waived = 0;
  size_t baselined = 0;
};

FindingReport report_of(const Finding& finding, const Asset& asset);
ColliderReport report_of(const Collider& collider);
BodyReport report_of(const Body& body, bool with_meshes);

inline const std::vector<FindingReport>& findings_on_disk(const FileResult& file) {
  return file.repair.written ? file.repair.remaining : file.findings;
}

// Those that remain and that no fix, not even a dropped one, was made for.
std::vector<FindingReport> unanswered_findings(const FileResult& file);

// The findings on disk, or for an unreadable file its cause as an `unreadable-file` finding.
std::vector<FindingReport> findings_or_cause(const FileResult& file);

}  // namespace hullcheck
