// The results for one file. They are plain values that hold names instead of pointers, so they outlive the
// asset and can be stored. A run holds every result at once, so most paths are kept as strings, which take a
// fifth of the memory of a Path.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "audit/config/discover.h"
#include "geometry/split/fit.h"
#include "importers/project.h"
#include "rules/finding.h"
#include "runtime/simulate.h"

namespace hullcheck {

using Measures = std::map<std::string, double>;

// In order of how much a fault on such a body matters.
enum class Motion { still, may_move, moves };

struct FindingReport {
  std::string rule;
  Severity severity = Severity::error;
  std::string body;
  std::string other_body;
  std::vector<std::string> colliders;
  std::string problem;
  std::string advice;
  Measures measured;
  std::string view;            // What the review page draws, as JSON; only when asked for.
  std::string defined_in;      // The file that holds the body's collision.
  int line = 0;                // The line in the file that it is reported on; 0 if there is none.
  size_t uses = 1;             // How many placements have this fault.
  std::vector<size_t> causes;  // Indices of the findings that cause this one. If there are any, it is hidden.
  size_t body_index = 0;       // The body's index in its world, since names may repeat.
  std::vector<FindingReport> parts;  // For a merged finding, all the findings that it stands for.
  Motion motion = Motion::still;
  double size = 0;         // m; the longest side of the body's bounds
  std::string definition;  // The body's `definition_key`, which finds it in any scene that places it.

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
  std::optional<double> thickness;  // Absent, as is the volume, if the collider does not cook.
  std::optional<double> volume;
  std::string failure;
  bool trigger = false;
  std::optional<Mesh> mesh;  // As authored; only when asked for.

  Vec3 upright_size() const;  // `size`, with the side that is nearest to the collider's height as Y.
};

struct BodyReport {
  std::string name;
  std::string role;
  Bounds bounds;
  size_t triangles = 0;
  std::vector<ColliderReport> colliders;
};

struct PlacementReport {
  std::string name;
  Path asset;
  Vec3 position = Vec3::Zero();
  std::array<Vec3, 3> axes;   // Of unit length, and right-handed.
  Vec3 scale = Vec3::Ones();  // Along `axes`. A mirrored placement has a negative X scale.
  Role role = Role::unknown;
};

// A file that a scene places, at any depth.
struct PlacedFile {
  Path path;
  size_t count = 0;
  bool is_solid = false;   // At least one of its placements blocks movement.
  bool simulates = false;  // An engine's scene makes at least one placement a dynamic body.
  // One of the scene's bodies uses it as its mesh. That adds nothing to `count`.
  bool is_given_collision = false;
};

// Identifies a body or a collider by properties that survive rewriting its file.
struct Reference {
  std::string name;
  Bounds bounds;
};

struct EditReport {
  Action action = Action::remove;
  Reference body;
  std::optional<ColliderReport> before;  // For `add`, the collider whose conventions it follows.
  std::optional<ColliderReport> after;
  Shape shape;
  Reference new_body;
  // The new values as the engine's editor shows them, for a file that only that editor saves.
  std::string editor_values;
};

struct MassReport {
  double volume = 0;
  Vec3 centre = Vec3::Zero();
  size_t pieces = 0;
};

// An `offered` fix is verified, but waits for a person to accept it. A `by_hand` fix is accepted, but its
// file can be saved only by an engine's editor, so it takes effect when someone runs the script there.
enum class FixState { accepted, offered, dropped, by_hand };
std::string_view name_of(FixState state);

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
  std::string body;                    // The body whose collision changes.
  std::vector<FindingReport> answers;  // The finding that it was made for, then others that it clears.
  std::string summary;
  std::string reason;  // Why it is offered or dropped.
  std::vector<EditReport> edits;
  MassReport mass_before;
  MassReport mass_after;
  std::optional<Fit> fit;
  Grade grade = Grade::not_simulated;
  std::vector<ScenarioChange> scenarios;
  std::string view;
  size_t id = 0;              // From 1 within its file; 0 for a dropped fix.
  std::vector<size_t> needs;  // The earlier fixes that it builds on.
  bool partial = false;       // The fix helps, but leaves part of the fault. `reason` says what remains.
};

inline bool can_be_planned(const FixReport& fix) { return fix.state != FixState::dropped; }

// A file that a result depends on. Its path is as reached from the argument.
struct SourceHash {
  std::string path;
  std::string hash;

  bool operator==(const SourceHash&) const = default;
};

struct FileOutput {
  Path path;
  std::string bytes;
  bool is_pending = false;  // The bytes are edits that wait for the editor, not the file's contents.
};

// A file that only its editor saves, with all the edits that this run has made for it so far.
struct PendingFile {
  Path path;
  std::string edits;
  // Set only if a rewritten copy was requested: the copy's bytes, or why it cannot be made.
  std::string rewritten;
  std::string refusal;
};

// What `fix` adds to a file's result.
struct Repair {
  std::vector<FixReport> fixes;
  std::vector<FindingReport> remaining;  // The findings once the accepted fixes are written.
  std::vector<FileOutput> outputs;       // In the order to write them. Emptied once they are written.
  std::vector<PendingFile> pending;      // Also emptied once written.
  Path root;                             // The folder, given by the user, that the outputs must lie in.
  std::vector<Path> side_files;
  std::vector<Path> consulted;  // Files that were read only to verify the fixes in other scenes.
  // At least one fix, accepted or offered, changes a file that only an editor saves.
  bool is_for_editor = false;
  bool written = false;
  bool changed_in_place = false;
  std::string instruction;             // Anything else that the user must do.
  std::string refusal;                 // Why it was not written.
  std::string script;                  // The editor script that was written for the `by_hand` fixes.
  std::vector<std::string> rewritten;  // The patched copies of packages that were written for those fixes.
};

// The answer that `why` gives for one symptom on one body.
struct Answer {
  std::string body;
  Symptom symptom = Symptom::grab;
  bool is_reproduced = false;  // A scenario showed the symptom.
  std::string cause;           // Empty if none was found.
  std::string rule;            // The rule that reports the cause, if any.
  std::vector<std::string> colliders;
  std::string evidence;
  std::string remedy;
  std::string defined_in;
  // If no cause was found: the rules that report an error or a warning on the body.
  std::vector<std::string> other_faults;
  std::vector<ScenarioResult> scenarios;  // The scenarios that test for the symptom.
  std::string view;                       // What the review page draws, as JSON; only when asked for.

  bool has_cause() const { return !cause.empty(); }
};

// A drawing of a whole file, in which each distinct body is stored once, however often it is placed.
struct Overview {
  std::string view;                      // As JSON; empty if none was drawn.
  std::vector<std::string> definitions;  // The `definition_key` of each distinct body in the view.
};

// How a file compares with the baseline. A fault is an error or a warning.
struct BaselineStanding {
  bool had_faults = false;  // When the baseline was written.
  bool has_faults = false;  // Now, whether or not the baseline excuses them.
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
  std::vector<Answer> answers;
  std::vector<PlacementReport> placements;
  std::vector<PlacedFile> placed;
  std::string root;          // The folder that it was found under.
  bool named = false;        // Copied from Input::named.
  std::vector<Path> scenes;  // Copied from Job::scenes.
  std::string editor_path;
  std::vector<SourceHash> sources;  // A file that was looked for but missing has an empty hash.
  std::vector<Search> searches;
  Repair repair;
  std::vector<std::string> notes;
  std::vector<std::string> unchecked;  // The notes that say what was not read or checked.
  std::string imported_from;           // For an engine's own asset: its source file, if that was found.
  bool has_collision = false;
  std::map<std::string, std::string> meshes;  // The packed meshes that its views name, by id.
  std::vector<std::string> scenario_views;    // One for each scenario, if drawings were asked for.
  Overview overview;

  // Set by the batch.
  std::optional<Severity> fail_on = Severity::error;
  bool require_complete = false;
  Engine engine = Engine::any;
  std::string engine_origin;
  size_t rules_left_out = 0;
  bool may_lack_collision = false;  // The settings or a waiver allow it to have no collision.
  size_t waived = 0;
  size_t baselined = 0;
  std::optional<BaselineStanding> standing;  // Absent where no baseline applies.
  std::vector<FindingReport> hidden;  // Findings hidden behind their causes. Only a baseline lists them.
  // Set if this file took over the baseline entries of a file that no longer exists: that file's path, and
  // the findings that would be shown without its entries.
  std::string heir_of;
  std::vector<FindingReport> unexcused;
};

FileResult unreadable(const Input& input, std::string cause);

// Identifies a body by where it is written, so the key is the same in every scene that places the body.
std::string definition_key(const Body& body);

// An error or a warning that is not hidden behind its cause.
inline bool is_fault(const FindingReport& finding) {
  return finding.severity != Severity::note && finding.causes.empty();
}

FindingReport report_of(const Finding& finding, const World& world);
PlacementReport report_of(const Placement& placement);
PlacementReport report_of(const ListedPlacement& listed);
ColliderReport report_of(const Collider& collider);
BodyReport report_of(const Body& body, bool with_meshes);

inline const std::vector<FindingReport>& findings_on_disk(const FileResult& file) {
  return file.repair.written ? file.repair.remaining : file.findings;
}

// The remaining findings for which no fix was attempted, not even one that was dropped.
std::vector<FindingReport> unanswered_findings(const FileResult& file);

// The findings on disk, or for an unreadable file its cause as an `unreadable-file` finding.
std::vector<FindingReport> findings_or_cause(const FileResult& file);

}  // namespace hullcheck
