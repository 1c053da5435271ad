// A layout is never rewritten: its edits go to the assets that it places, in their own space.
#include "importers/layout.h"

#include "fixers/writers/write_job.h"

namespace hullcheck {

std::vector<std::string> write_layout(const WriteJob& job) {
  std::map<Path, std::vector<size_t>> edits_by_file;
  const auto origin_of = [&](size_t body) { return job.asset.bodies[body].origin.value_or(Origin{}); };
  for (size_t i = 0; i < job.edits.size(); ++i) edits_by_file[origin_of(job.edits[i].body).file].push_back(i);

  std::vector<std::string> names(job.edits.size());
  for (const auto& [file, indices] : edits_by_file) {
    // A body is changed once, by its first placement's edits; verification then tries every placement.
    std::map<size_t, int> placement_used;
    Edits edits;
    std::vector<size_t> sources;
    for (const size_t i : indices) {
      const Edit& edit = job.edits[i];
      const Origin origin = origin_of(edit.body);
      if (edit.collider) names[i] = job.asset.bodies[edit.body].colliders[*edit.collider].name;
      if (placement_used.try_emplace(origin.body, origin.placement).first->second != origin.placement)
        continue;
      const Shape shape = transformed(edit.shape, origin.transform.inverse());
      const std::optional<Solid> solid = make_solid(shape.mesh.points);
      const bool is_sheared = shape.kind == ShapeKind::box && solid && !as_box(*solid);
      edits.push_back(
          {edit.action, origin.body, edit.collider, is_sheared ? Shape{ShapeKind::hull, shape.mesh} : shape});
      sources.push_back(i);
    }
    const std::vector<std::string> own =
        write_edits(file, job.files, import_asset(file, job.files, job.settings.import), edits, job.settings);
    for (size_t i = 0; i < own.size(); ++i) names[sources[i]] = own[i];
  }
  return names;
}

std::vector<Path> layout_side_files(const Path& path, SourceFiles& files, const ReadLimits& limits) {
  std::set<Path> all;
  for (const Place& place : parse_layout(path, *files.read(path))) {
    if (all.insert(place.asset).second)
      std::ranges::copy(side_files_of(place.asset, files, limits), std::inserter(all, all.end()));
  }
  all.insert(path.lexically_normal());  // So that the copies can be audited together.
  return {all.begin(), all.end()};
}

}  // namespace hullcheck
