#include "audit/batch/codec.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "audit/batch/worker.h"
#include "audit/results/summary.h"

namespace cereal {

template <class Archive>
void serialize(Archive& archive, hullcheck::Vec3& point) {
  archive(point.x(), point.y(), point.z());
}

template <class Archive>
void serialize(Archive& archive, hullcheck::Bounds& bounds) {
  archive(bounds.min(), bounds.max());
}

template <class Archive>
void serialize(Archive& archive, hullcheck::Transform& transform) {
  archive(binary_data(transform.data(), sizeof(double) * 16));
}

template <class Archive>
void save(Archive& archive, const hullcheck::Path& path) {
  archive(hullcheck::text_of(path));
}

template <class Archive>
void load(Archive& archive, hullcheck::Path& path) {
  std::string text;
  archive(text);
  path = hullcheck::path_from(text);
}

}  // namespace cereal

namespace hullcheck {

// Uses CBOR, because JSON text cannot hold bytes that are not UTF-8.
template <class Archive>
void serialize(Archive& archive, Assignment& assignment) {
  std::vector<uint8_t> value = Json::to_cbor(assignment.value);
  archive(assignment.key, value, assignment.origin);
  if constexpr (Archive::is_loading::value) assignment.value = Json::from_cbor(value);
}

// The structured binding names every member, so compilation fails here when a struct gains one.
#define HULLCHECK_MEMBERS(Type, ...)                                                       \
  template <class Archive>                                                                 \
  void serialize(Archive& archive, Type& whole) { /* NOLINT(bugprone-macro-parentheses) */ \
    auto& [__VA_ARGS__] = whole;                                                           \
    archive(__VA_ARGS__);                                                                  \
  }

HULLCHECK_MEMBERS(Mesh, points, triangles)
HULLCHECK_MEMBERS(Round, bottom, top, bottom_radius, top_radius)
HULLCHECK_MEMBERS(Shape, kind, mesh, round, zero_scale, flat_is_solid, squash, pivot)
HULLCHECK_MEMBERS(Event, step, time, what, steps_lasted)
HULLCHECK_MEMBERS(Actor, body, size, poses, name)
HULLCHECK_MEMBERS(Recording, rate, actors, timeline)
HULLCHECK_MEMBERS(Mishap, symptom, what, colliders, point)
HULLCHECK_MEMBERS(ScenarioResult, name, body, verdict, message, remedy, mishaps, is_conclusive, suspect,
                  measured, worst_trial, worst, recording)
HULLCHECK_MEMBERS(Answer, body, symptom, is_reproduced, cause, rule, colliders, evidence, remedy, defined_in,
                  other_faults, scenarios, view)
HULLCHECK_MEMBERS(ScenarioChange, body, before, after)
HULLCHECK_MEMBERS(FindingReport, rule, severity, body, other_body, colliders, problem, advice, measured, view,
                  defined_in, line, uses, causes, body_index, parts, motion, size, definition)
HULLCHECK_MEMBERS(ColliderReport, name, kind, bounds, size, thickness, volume, failure, trigger, mesh)
HULLCHECK_MEMBERS(BodyReport, name, role, bounds, triangles, colliders)
HULLCHECK_MEMBERS(PlacementReport, name, asset, position, axes, scale, role)
HULLCHECK_MEMBERS(PlacedFile, path, count, is_solid, simulates, is_given_collision)
HULLCHECK_MEMBERS(UncappedFit, pieces, blocked, buried)
HULLCHECK_MEMBERS(Fit, blocked, covered, largest_gap, buried, uncapped)
HULLCHECK_MEMBERS(Search, folder, name, by_id, found)
HULLCHECK_MEMBERS(Input, path, root, problem, named)
HULLCHECK_MEMBERS(Reference, name, bounds)
HULLCHECK_MEMBERS(EditReport, action, body, before, after, shape, new_body, editor_values)
HULLCHECK_MEMBERS(MassReport, volume, centre, pieces)
HULLCHECK_MEMBERS(FixReport, state, body, answers, summary, reason, edits, mass_before, mass_after, fit,
                  grade, scenarios, view, id, needs, partial)
HULLCHECK_MEMBERS(SourceHash, path, hash)
HULLCHECK_MEMBERS(FileOutput, path, bytes, is_pending)
HULLCHECK_MEMBERS(PendingFile, path, edits, rewritten, refusal)
HULLCHECK_MEMBERS(Repair, fixes, remaining, outputs, pending, root, side_files, consulted, is_for_editor,
                  written, changed_in_place, instruction, refusal, script, rewritten)
HULLCHECK_MEMBERS(Overview, view, definitions)
HULLCHECK_MEMBERS(BaselineStanding, had_faults, has_faults)
HULLCHECK_MEMBERS(FileResult, path, status, cause, units, findings, bodies, scenarios, answers, placements,
                  placed, root, named, scenes, editor_path, sources, searches, repair, notes, unchecked,
                  imported_from, has_collision, meshes, scenario_views, overview, fail_on, require_complete,
                  engine, engine_origin, rules_left_out, may_lack_collision, waived, baselined, standing,
                  hidden, heir_of, unexcused)
HULLCHECK_MEMBERS(WaiverUse, description, body, in_scope, used, expired_on)
HULLCHECK_MEMBERS(Shard, index, count, fingerprint)
HULLCHECK_MEMBERS(UnreadKind, count, first, require_complete)
HULLCHECK_MEMBERS(Coverage, unread, excluded)
HULLCHECK_MEMBERS(Run, task, files, waivers, shard, coverage)
HULLCHECK_MEMBERS(Job, task, input, planned, scenes, rewritten, simulated, is_never_solid, is_unplaced,
                  is_given_collision, timeline, replay, through, body, symptom, draw, geometry, for_import,
                  rewrite_packages, generation)
HULLCHECK_MEMBERS(ConfigChoice, file, isolated, flags, without_config, as, file_text)
HULLCHECK_MEMBERS(WorkerSetup, config, cache_folder)
HULLCHECK_MEMBERS(Request, setup, job)

template <class Value>
std::string encode(const Value& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(value);
  return std::move(stream).str();
}

template <class Value>
Value decode(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  cereal::BinaryInputArchive archive(stream);
  Value value;
  archive(value);
  return value;
}

template std::string encode(const FileResult&);
template std::string encode(const Run&);
template std::string encode(const Job&);
template std::string encode(const WorkerSetup&);
template std::string encode(const Request&);
template FileResult decode(std::string_view);
template Run decode(std::string_view);
template WorkerSetup decode(std::string_view);
template Request decode(std::string_view);

}  // namespace hullcheck
