#include "apps/hook/staged.h"

#include "audit/config/config_file.h"
#include "audit/config/engine_evidence.h"
#include "base/stored_json.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

template <class Test>
std::set<Path> those_of(const std::set<Path>& paths, Test test) {
  std::set<Path> chosen;
  std::ranges::copy_if(paths, std::inserter(chosen, chosen.end()), test);
  return chosen;
}

bool is_side_file_of(const Format& format, const Path& path) {
  return std::ranges::any_of(format.side_endings,
                             [&](std::string_view ending) { return name_ends_with(path, ending); });
}

std::set<Path> missed_by(const FileResult& file) {
  std::set<Path> missed;
  for (const SourceHash& source : file.sources) {
    if (source.hash.empty()) missed.insert(path_from(source.path));
  }
  return missed;
}

// Every path at which a config could apply to these files, up to the file system's root.
std::set<Path> config_places(const std::set<Path>& assets, const Path& top) {
  std::set<Path> places;
  for (const Path& asset : assets) {
    Path folder = (top / asset).lexically_normal().parent_path();
    while (places.insert((folder / config_name).lexically_relative(top)).second)
      folder = folder.parent_path();
  }
  return places;
}

}  // namespace

StagedTree::StagedTree(Repository repository) : repository_(std::move(repository)) {
  // Each entry reads "H 100644 <hash> 0\t<path>".
  for (const std::string& entry : repository_.list({"ls-files", "-z", "-t", "--stage"})) {
    const Path path = path_from(entry.substr(entry.find('\t') + 1));
    // Where links are unavailable, as is usual on Windows, Git checks a link out as a text file that holds
    // the target's name.
    if (entry.substr(2, 3) == "120" && !os::is_link(repository_.top / path)) continue;
    files_.insert(path);
    by_lower_case_.emplace(lower_case(text_of(path)), path);
    if (entry.substr(2, 3) != "100") links_.insert(path);
    is_sparse_ |= entry.starts_with('S');
  }
  // The copy is as deep as the original, so that a path which climbs out of the repository still stays inside
  // the scratch folder.
  const Path copy =
      scratch_.path() / path_from(replaced(text_of(repository_.top), "//", "/")).relative_path();
  os::make_folders(copy);
  os::set_current_folder(copy);
}

StagedTree::~StagedTree() {
  try {
    os::set_current_folder(left_folder_);
  } catch (const std::system_error&) {
    return;  // The previous folder has been removed since.
  }
}

bool StagedTree::holds(const Path& absolute) const {
  return files_.contains(absolute.lexically_normal().lexically_relative(os::current_folder()));
}

std::set<Path> StagedTree::changed() const {
  const auto differing = [&](const std::vector<std::string>& commit) {
    std::vector<std::string> command{"diff", "--cached", "--name-only", "--no-renames", "-z"};
    command.insert(command.end(), commit.begin(), commit.end());
    std::set<Path> paths;
    for (const std::string& name : repository_.list(command)) paths.insert(path_from(name));
    return paths;
  };
  if (!os::exists(repository_.own_file("MERGE_HEAD"))) return differing({});
  // In a merge, only the files that differ from both parents count as changed.
  const std::set<Path> unlike_theirs = differing({"MERGE_HEAD", "--"});
  return those_of(differing({}), [&](const Path& path) { return unlike_theirs.contains(path); });
}

void StagedTree::check_out(const std::set<Path>& files) const {
  if (files.empty()) return;
  std::string names;
  for (const Path& file : files) names.append(text_of(file)).push_back('\0');
  const os::ScratchFolder folder;
  os::write_file(folder.path() / "names", names);
  // Make Git LFS fetch the content, even if the user has configured it to leave pointers.
  os::set_environment("GIT_LFS_SKIP_SMUDGE", "0");
  std::vector<std::string> command{"-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude="};
  if (repository_.ask({"config", "--default=", "filter.lfs.process"}).find("--skip") != std::string::npos)
    command.insert(command.end(), {"-c", "filter.lfs.process=git-lfs filter-process"});
  command.insert(command.end(), {"checkout-index", "--force", "-z", "--stdin",
                                 "--prefix=" + text_of(os::current_folder() / "")});
  if (is_sparse_) command.emplace_back("--ignore-skip-worktree-bits");
  repository_.ask(command, folder.path() / "names");
}

void StagedTree::link_working_copy(const Path& file) const {
  const Path link = absolute_normal(file);
  const Path original = (repository_.top / file).lexically_normal();
  if (!is_within(link.parent_path(), scratch_.path()) || !os::is_file(original)) return;
  os::make_folders(link.parent_path());
  if (!os::exists(link) && !os::make_link(link, original)) os::copy_tree(original, link);
}

bool StagedTree::is_beyond_the_index(const Path& file) const {
  Path folder;
  return *file.begin() == ".." ||
         std::ranges::any_of(file, [&](const Path& part) { return links_.contains(folder /= part); });
}

// Copies the files into the scratch tree, and returns true if any was added. A file in the repository that is
// not in the index stays missing, as it would in a clone.
bool StagedTree::fetch(const std::set<Path>& files) {
  std::set<Path> staged;
  bool any = false;
  for (const Path& file : files) {
    if (file.empty() || file.is_absolute() || !fetched_.insert(file).second) continue;
    if (is_beyond_the_index(file)) {
      link_working_copy(file);
      any |= os::exists(file);
    } else if (files_.contains(file)) {
      staged.insert(file);
    } else if (const auto other = by_lower_case_.find(lower_case(text_of(file)));
               other != by_lower_case_.end()) {
      if (fetched_.insert(other->second).second) staged.insert(other->second);
    }
  }
  check_out(staged);
  return any || !staged.empty();
}

void StagedTree::fetch_settings(const std::set<Path>& files) {
  fetch(files);
  for (const Path& file : files) {
    if (!file.empty() && !files_.contains(file)) link_working_copy(file);
  }
}

// Fetches the files that identify these assets' projects, and those in which their references are looked up.
void StagedTree::fetch_project_files(const std::set<Path>& assets) {
  std::set<std::string_view> id_endings;
  for (const Path& asset : assets) id_endings.insert(format_of(asset)->id_ending);
  const auto is_needed = [&](const Path& path) {
    return is_project_file(path) || std::ranges::any_of(id_endings, [&](std::string_view ending) {
             return !ending.empty() && name_ends_with(path, ending);
           });
  };
  if (!assets.empty() && fetch(those_of(files_, is_needed))) shelf_ = std::make_shared<Shelf>();
}

// Adds the files that refer to changed files, directly or indirectly. Only formats that can hold such
// references are read.
void StagedTree::add_users(std::set<Path>& changed) {
  const auto could_refer = [&](const Path& path) {
    const Format* format = format_of(path);
    return format != nullptr && format->references != nullptr && depends_on_others(*format) &&
           std::ranges::any_of(changed, [&](const Path& other) {
             return is_side_file_of(*format, other) || (format->is_scene && is_asset_path(other));
           });
  };
  std::map<Path, std::set<Path>> references;
  for (size_t count = 0; count != changed.size();) {
    count = changed.size();
    const std::set<Path> candidates =
        those_of(files_, [&](const Path& path) { return !references.contains(path) && could_refer(path); });
    fetch(candidates);
    fetch_project_files(candidates);
    for (const Path& candidate : candidates) references[candidate] = references_on_disk(candidate, shelf_);
    for (const auto& [user, used] : references) {
      if (std::ranges::any_of(used, [&](const Path& path) { return changed.contains(path); }))
        changed.insert(user);
    }
  }
}

// Fetches the assets, their configs, the side files that identify their engine, and everything that the
// scenes among them place.
void StagedTree::fetch_assets(std::set<Path> assets) {
  for (std::set<Path> seen = assets; !assets.empty();) {
    fetch(assets);
    fetch_settings(config_places(assets, repository_.top));
    std::set<Path> side_files;
    for (const Path& asset : assets)
      std::ranges::copy(engine_side_files(asset), std::inserter(side_files, side_files.end()));
    fetch(side_files);
    std::set<Path> placed;
    for (const Path& scene : those_of(assets, is_scene_path))
      placed.merge(those_of(references_on_disk(scene, shelf_),
                            [&](const Path& path) { return seen.insert(path).second; }));
    assets = std::move(placed);
  }
}

Run StagedTree::audit(const std::set<Path>& changed, const Audit& audit_inputs) {
  // Parse the changed configs now. Otherwise a broken one would block the next person's commit instead.
  const auto is_config = [&](const Path& path) {
    return path.filename() == config_name && files_.contains(path);
  };
  for (const Path& config : those_of(changed, is_config)) {
    fetch({config});
    parse_config(read_stored(config), config);
  }

  std::set<Path> concerned = changed;
  add_users(concerned);
  const std::set<Path> assets =
      those_of(concerned, [&](const Path& path) { return files_.contains(path) && !is_passed_over(path); });
  fetch_project_files(assets);
  fetch_assets(assets);
  std::vector<Input> inputs;
  inputs.reserve(assets.size());
  for (const Path& asset : assets) inputs.push_back({asset, "", "", true});

  // The files that an asset needs are known only after reading it. So fetch the missing ones, and audit that
  // asset again.
  std::map<std::string, FileResult> results;
  while (!inputs.empty()) {
    Run pass = audit_inputs(std::exchange(inputs, {}));
    std::set<Path> missed;
    for (const FileResult& file : pass.files) missed.merge(missed_by(file));
    const bool has_more = fetch(missed);
    for (FileResult& file : pass.files) {
      if (has_more && !missed_by(file).empty()) inputs.push_back({path_from(file.path), "", "", true});
      FileResult& latest = results[file.path];
      latest = std::move(file);
    }
  }
  Run run;
  for (auto& [path, result] : results) run.files.push_back(std::move(result));
  return run;
}

}  // namespace hullcheck
