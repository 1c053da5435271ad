#include "importers/project.h"

#include "importers/format.h"

namespace hullcheck {
namespace {

// Finishes an asset that a format has read: sets file paths, default roles, notes and totals, and checks
// limits.
void complete(Asset& asset, const Path& file, const ImportSettings& settings) {
  asset.file = file;
  for (Body& body : asset.bodies) {
    body.site.file = file;
    const bool is_trigger_by_setting = body.role == Role::unknown && settings.role == Role::trigger;
    if (body.role == Role::unknown) body.role = settings.role;
    for (Collider& collider : body.colliders) {
      collider.site.file = file;
      collider.trigger_by_role |= is_trigger_by_setting && !collider.trigger;
      collider.trigger |= body.role == Role::trigger;
    }
  }
  std::set<std::string> notes(asset.notes.begin(), asset.notes.end());
  for (Instance& instance : asset.instances) {
    instance.site.file = file;
    const Asset& target = *instance.target;
    if (!target.instances.empty() || std::ranges::count(target.bodies, Role::unknown, &Body::role) > 0)
      instance.overrides.default_role = settings.role;
    if (asset.listing) continue;
    std::ranges::copy_if(target.notes, std::back_inserter(asset.notes),
                         [&](const std::string& note) { return notes.insert(note).second; });
  }
  asset.totals = count_totals(asset);
  if (asset.instances.empty()) return;
  check_limit(std::max(asset.totals.placements, asset.totals.bodies), settings.limits.nodes,
              "the number of placements and bodies", "nodes");
  // Levels skip the triangle limit. A forest repeats a few meshes, and only moving bodies are built per
  // placement.
  if (!asset.states_every_role)
    check_limit(asset.totals.triangles, settings.limits.triangles, "the number of triangles", "triangles");
}

// Reuses the old Art of each unchanged mesh, so that its grids need not be built again.
void reuse_art(const Asset& before, Asset& after) {
  std::multimap<std::string_view, const Body*> by_name;
  for (const Body& body : before.bodies) by_name.emplace(body.name, &body);
  for (Body& body : after.bodies) {
    const auto old = by_name.lower_bound(body.name);
    if (old == by_name.end() || old->first != body.name) continue;
    if (old->second->art->mesh() == body.art->mesh()) body.art = old->second->art;
    by_name.erase(old);
  }
}

// Whether the asset refers to no other file's definition. Only such assets go on the shelf. Any other could
// keep a definition alive after the shelf dropped it, and that definition would then be read a second time.
bool stands_alone(const Asset& asset) {
  const auto is_part_of_it = [](const Instance& instance) {
    return instance.target->is_embedded && stands_alone(*instance.target);
  };
  return std::ranges::all_of(asset.instances, is_part_of_it) &&
         std::ranges::none_of(asset.bodies, [](const Body& body) { return body.original.has_value(); });
}

size_t bytes_read_for(const Reading& reading) {
  size_t size = 0;
  for (const auto& [path, file] : reading.sources) size += file.bytes ? file.bytes->size() : 0;
  return size;
}

size_t weight_of(const Totals& totals) {
  // Bytes, including the triangle's share of the points and the search tree.
  constexpr size_t per_triangle = 200;
  constexpr size_t per_body = 256 << 10;  // Bytes, for the largest possible free-space grid.
  return per_triangle * totals.triangles + per_body * totals.bodies;
}

// Runs `undo` on leaving the scope, even by an exception.
template <class Undo>
struct OnExit {
  Undo undo;
  ~OnExit() { undo(); }
};
template <class Undo>
OnExit(Undo) -> OnExit<Undo>;

}  // namespace

AssetRef Project::read_asset(const Path& file) {
  const Format* format = format_of(file);
  if (format == nullptr) refuse("it is not a kind of file that hullcheck reads");
  Asset asset = format->read(file, *this);
  complete(asset, file.lexically_normal(), settings_of(file));
  if (const auto old = outdated_.extract(asset.file)) reuse_art(*old.mapped(), asset);
  return std::make_shared<const Asset>(std::move(asset));
}

Reading Project::made(const ReadingKey& key, const Make& make) {
  const ImportSettings settings = settings_of(key.first);
  const ReadingKey real{is_scene_path(key.first) ? real_path(key.first) : key.first, key.second};
  if (std::ranges::count(open_, real) > 0) throw PlacesItself(real.first);
  check_limit(open_.size(), settings.limits.depth, "the depth of its nesting", "depth");

  // Reads can nest, so save the outer read's state and restore it afterwards.
  auto outer_sources = std::exchange(files.touched, {});
  const size_t outer_limit = std::exchange(files.limit_mb, settings.limits.file_mb);
  open_.push_back(real);
  const OnExit restore{[&] {
    open_.pop_back();
    // Merge the smaller set into the larger, since a level may touch thousands of files.
    if (files.touched.size() < outer_sources.size()) files.touched.swap(outer_sources);
    files.touched.merge(outer_sources);
    files.limit_mb = outer_limit;
  }};

  const size_t answers_before = answers_from_searches_;
  Reading reading{make(), settings.role};
  reading.for_generating = settings.for_generating;
  reading.for_a_survey = settings.for_a_survey;
  reading.rests_on_a_search = answers_from_searches_ != answers_before;
  for (const Path& source : files.touched) reading.sources.emplace(source, files.all.at(source));
  return reading;
}

const Reading* Project::from_shelf(const ReadingKey& key) {
  const Reading* shelved = shelf_->find(key);
  const auto is_other_here = [&](const auto& source) {
    const auto own = files.all.find(source.first);
    return own != files.all.end() && (own->second.stamp != source.second.stamp || own->second.pending);
  };
  if (shelved == nullptr) return nullptr;
  const ImportSettings settings = settings_of(key.first);
  if (shelved->role != settings.role || shelved->for_generating != settings.for_generating ||
      shelved->for_a_survey != settings.for_a_survey || std::ranges::any_of(shelved->sources, is_other_here))
    return nullptr;
  files.all.insert(shelved->sources.begin(), shelved->sources.end());
  return shelved;
}

std::pair<const Reading&, bool> Project::known_or_made(const ReadingKey& key, const Make& make) {
  auto known = readings_.find(key);
  const Reading* shelved = known == readings_.end() ? from_shelf(key) : nullptr;
  const bool is_new = known == readings_.end() && shelved == nullptr;
  if (known == readings_.end()) known = readings_.emplace(key, is_new ? made(key, make) : *shelved).first;
  for (const auto& [path, source] : known->second.sources) files.touched.insert(path);
  answers_from_searches_ += known->second.rests_on_a_search ? 1 : 0;
  return {known->second, is_new};
}

AssetRef Project::definition(const Path& file) {
  ReadingKey key{file.lexically_normal(), typeid(Asset)};
  // All paths to the same file share one definition, which keeps the first path that was asked for.
  if (!readings_.contains(key))
    key.first = names_.try_emplace(real_path(file.parent_path()) / file.filename(), key.first).first->second;
  const auto [reading, is_new] =
      known_or_made(key, [&] { return read_asset(key.first == file.lexically_normal() ? file : key.first); });
  AssetRef asset = std::static_pointer_cast<const Asset>(reading.value);
  // Only what a scene places is likely to be wanted again.
  if (is_new && !open_.empty() && stands_alone(*asset))
    shelf_->keep(key, reading, weight_of(asset->totals) + bytes_read_for(reading));
  return asset;
}

std::shared_ptr<const void> Project::any_step(const ReadingKey& key, const Make& make, Keep keep) {
  constexpr size_t growth = 3;  // A file's bytes, and about twice as many once they are parsed.
  const auto [reading, is_new] = known_or_made(key, make);
  if (is_new && keep == Keep::for_the_run) shelf_->keep(key, reading, growth * bytes_read_for(reading));
  return reading.value;
}

std::vector<Path> Project::search(const Path& folder, const std::string& name) {
  ++answers_from_searches_;
  Search& search = searches.emplace_back(Search{folder, name});
  return search.found = shelf_->search(search);
}

std::optional<Path> Project::file_with_id(const Path& folder, const std::string& id) {
  Search search{folder, id, true};
  if (const std::vector<Path> found = shelf_->search(search); !found.empty()) return found.front();
  // Record only failed searches. A file that is found gets tracked as a source when it is read.
  ++answers_from_searches_;
  const auto is_the_same = [&](const Search& other) { return other.name == id && other.folder == folder; };
  if (std::ranges::none_of(searches, is_the_same)) searches.push_back(std::move(search));
  return std::nullopt;
}

void Project::replace(const Path& file, Bytes bytes) {
  files.replace(file, std::move(bytes));
  forget_changed();
}

void Project::forget_changed() {
  const auto has_changed = [&](const auto& source) {
    const SourceFile& now = files.all.at(source.first);
    return (now.stamp.empty() && now.bytes != source.second.bytes) || now.pending != source.second.pending;
  };
  for (auto known = readings_.begin(); known != readings_.end();) {
    const auto& [file, type] = known->first;
    if (std::ranges::none_of(known->second.sources, has_changed)) {
      ++known;
      continue;
    }
    if (type == typeid(Asset)) outdated_[file] = std::static_pointer_cast<const Asset>(known->second.value);
    known = readings_.erase(known);
  }
}

PatchedEdits Project::patch(const Edits& edits) {
  std::map<Path, std::vector<size_t>> by_file;
  for (size_t i = 0; i < edits.size(); ++i) by_file[edits[i].owner.file].push_back(i);
  PatchedEdits patched(edits.size());
  for (const auto& [file, indices] : by_file) {
    const Format* format = format_of(file);
    if (format == nullptr || format->patch == nullptr)
      refuse_to_write("hullcheck does not write this kind of file");
    Edits own;
    for (const size_t i : indices) own.push_back(edits[i]);
    files.limit_mb = settings_of(file).limits.file_mb;
    const PatchedEdits results = format->patch(file, own, *this);
    for (size_t i = 0; i < indices.size(); ++i) patched[indices[i]] = results.at(i);
  }
  forget_changed();
  return patched;
}

}  // namespace hullcheck
