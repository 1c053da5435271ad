#include "audit/batch/codec.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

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

}  // namespace cereal

namespace hullcheck {

// The binding names every member, so a struct that gains one stops compiling here.
#define HULLCHECK_MEMBERS(Type, ...)                                                       \
  template <class Archive>                                                                 \
  void serialize(Archive& archive, Type& whole) { /* NOLINT(bugprone-macro-parentheses) */ \
    auto& [__VA_ARGS__] = whole;                                                           \
    archive(__VA_ARGS__);                                                                  \
  }

HULLCHECK_MEMBERS(Mesh, points, triangles)
HULLCHECK_MEMBERS(Round, bottom, top, bottom_radius, top_radius)
HULLCHECK_MEMBERS(Shape, kind, mesh, round, zero_scale)
HULLCHECK_MEMBERS(Event, step, time, what, steps_lasted)
HULLCHECK_MEMBERS(Actor, body, size, poses)
HULLCHECK_MEMBERS(Recording, rate, actors, timeline)
HULLCHECK_MEMBERS(ScenarioResult, name, body, verdict, message, measured, worst_cell, worst, recording)
HULLCHECK_MEMBERS(ScenarioChange, body, before, after)
HULLCHECK_MEMBERS(FindingReport, rule, severity, body, other_body, colliders, problem, advice, measured, view)
HULLCHECK_MEMBERS(ColliderReport, name, kind, bounds, size, thickness, volume, failure, trigger, mesh)
HULLCHECK_MEMBERS(BodyReport, name, role, bounds, triangles, colliders)
HULLCHECK_MEMBERS(Reference, name, bounds)
HULLCHECK_MEMBERS(EditReport, action, body, before, after, shape, new_body, editor_values)
HULLCHECK_MEMBERS(MassReport, volume, centre, pieces)
HULLCHECK_MEMBERS(FixReport, state, body, answers, summary, reason, edits, mass_before, mass_after, fit,
                  grade, scenarios, view)
HULLCHECK_MEMBERS(SourceHash, path, hash)
HULLCHECK_MEMBERS(FileOutput, path, bytes)
HULLCHECK_MEMBERS(Repair, fixes, remaining, outputs, side_files, written, changed_in_place, instruction,
                  refusal)
HULLCHECK_MEMBERS(FileResult, path, status, cause, units, findings, bodies, scenarios, root, write_root,
                  editor_path, sources, repair, notes, meshes, fail_on, waived, baselined)
HULLCHECK_MEMBERS(WaiverUse, description, in_scope, used)
HULLCHECK_MEMBERS(Shard, index, count, fingerprint)
HULLCHECK_MEMBERS(Run, task, files, waivers, shard)

namespace {

template <class Value>
std::string to_bytes(const Value& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive archive(stream);
  archive(value);
  return std::move(stream).str();
}

template <class Value>
Value from_bytes(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  cereal::BinaryInputArchive archive(stream);
  Value value;
  archive(value);
  return value;
}

}  // namespace

std::string encode(const FileResult& result) { return to_bytes(result); }
std::string encode(const Run& run) { return to_bytes(run); }
FileResult decode_result(std::string_view bytes) { return from_bytes<FileResult>(bytes); }
Run decode_run(std::string_view bytes) { return from_bytes<Run>(bytes); }

}  // namespace hullcheck
