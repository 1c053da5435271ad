#include "audit/pipeline/staged.h"

#include "audit/stored_json.h"
#include "fixers/writers/writer.h"
#include "importers/layout.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

namespace fs = std::filesystem;

bool name_ends_with(const Path& path, std::string_view ending) {
  return lower_case(path.filename().string()).ends_with(ending);
}

template <class Test>
std::set<Path> those_of(const std::set<Path>& paths, Test test) {
  std::set<Path> chosen;
  std::ranges::copy_if(paths, std::inserter(chosen, chosen.end()), test);
  return chosen;
}

// What a glTF or a layout names directly. The audit reports one that cannot be read.
std::set<Path> named_by(const Path& path) {
  std::set<Path> named;
  try {
    SourceFiles files;
    if (name_ends_with(path, layout_ending)) {
      for (const Place& place : parse_layout(path, *files.read(path))) named.insert(place.asset);
    } else {
      std::ranges::copy(side_files_of(path, files, {}), std::inserter(named, named.end()));
    }
  } catch (const std::exception&) {
    return {};
  }
  return named;
}

// As when a folder is searched.
bool is_hidden(const Path& path) {
  const auto has_dot = [](const Path& folder) { return folder.string().starts_with('.'); };
  return path.filename().string().starts_with("._") || std::ranges::any_of(path.parent_path(), has_dot);
}

std::set<Path> missed_by(const FileResult& file) {
  std::set<Path> missed;
  for (const SourceHash& source : file.sources) {
    if (source.hash.empty()) missed.insert(source.path);
  }
  return missed;
}

// Every place where a config could govern these files, up to the file system's root.
std::set<Path> config_places(const std::set<Path>& assets, const Path& top) {
  std::set<Path> places;
  for (const Path& asset : assets) {
    Path folder = (top / asset).parent_path();
    while (places.insert((folder / config_name).lexically_relative(top)).second)
      folder = folder.parent_path();
  }
  return places;
}

}  // namespace

StagedTree::StagedTree(Repository repository) : repository_(std::move(repository)) {
  // Each entry reads "H 100644 <hash> 0\t<path>".
  for (const std::string& entry : repository_.list({"ls-files", "-z", "-t", "--stage"})) {
    const Path path = entry.substr(entry.find('\t') + 1);
    files_.insert(path);
    if (entry.substr(2, 3) != "100") links_.insert(path);
    is_sparse_ |= entry.starts_with('S');
  }
  // The copy is as deep as the original, so that a path which climbs out of the repository stays in ours.
  const Path copy = scratch_.path() / repository_.top.relative_path();
  create_directories(copy);
  current_path(copy);
}

StagedTree::~StagedTree() {
  std::error_code error;
  current_path(left_folder_, error);
}

bool StagedTree::holds(const Path& absolute) const {
  return files_.contains(absolute.lexically_normal().lexically_relative(fs::current_path()));
}

std::set<Path> StagedTree::changed() const {
  const auto differing = [&](const std::vector<std::string>& commit) {
    std::vector<std::string> command{"diff", "--cached", "--name-only", "--no-renames", "-z"};
    command.insert(command.end(), commit.begin(), commit.end());
    const std::vector<std::string> names = repository_.list(command);
    return std::set<Path>(names.begin(), names.end());
  };
  if (!exists(repository_.own_file("MERGE_HEAD"))) return differing({});
  // A merge answers only for what is in neither parent.
  const std::set<Path> unlike_theirs = differing({"MERGE_HEAD", "--"});
  return those_of(differing({}), [&](const Path& path) { return unlike_theirs.contains(path); });
}

void StagedTree::check_out(const std::set<Path>& files) const {
  if (files.empty()) return;
  std::string names;
  for (const Path& file : files) names.append(file.generic_string()).push_back('\0');
  const os::ScratchFolder folder;
  os::write_file(folder.path() / "names", names);
  // Git LFS must give the content, even to someone who has told it to leave pointers.
  os::set_environment("GIT_LFS_SKIP_SMUDGE", "0");
  std::vector<std::string> command{"-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude="};
  if (repository_.ask({"config", "--default=", "filter.lfs.process"}).find("--skip") != std::string::npos)
    command.insert(command.end(), {"-c", "filter.lfs.process=git-lfs filter-process"});
  command.insert(command.end(), {"checkout-index", "--force", "-z", "--stdin",
                                 "--prefix=" + (fs::current_path() / "").string()});
  if (is_sparse_) command.emplace_back("--ignore-skip-worktree-bits");
  repository_.ask(command, folder.path() / "names");
}

void StagedTree::link_working_copy(const Path& file) const {
  const Path link = fs::absolute(file).lexically_normal();
  const Path original = (repository_.top / file).lexically_normal();
  std::error_code error;
  if (!is_within(link.parent_path(), scratch_.path()) || !is_regular_file(original, error)) return;
  create_directories(link.parent_path());
  create_symlink(original, link, error);
}

bool StagedTree::is_beyond_the_index(const Path& file) const {
  Path folder;
  return *file.begin() == ".." ||
         std::ranges::any_of(file, [&](const Path& part) { return links_.contains(folder /= part); });
}

// True if any is new. One that is neither staged nor beyond the index stays missing, as it would in a clone.
bool StagedTree::fetch(const std::set<Path>& files) {
  std::set<Path> staged;
  bool any = false;
  for (const Path& file : files) {
    if (file.empty() || file.is_absolute() || !fetched_.insert(file).second) continue;
    if (is_beyond_the_index(file)) {
      link_working_copy(file);
      any |= exists(file);
    } else if (files_.contains(file)) {
      staged.insert(file);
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

void StagedTree::add_users(std::set<Path>& changed, const std::set<Path>& candidates) {
  fetch(candidates);
  for (const Path& candidate : candidates) {
    const auto matters = [&](const Path& named) { return changed.contains(named); };
    if (std::ranges::any_of(named_by(candidate), matters)) changed.insert(candidate);
  }
}

Run StagedTree::audit(const std::set<Path>& changed, const Audit& audit_inputs) {
  // A broken config would otherwise stop the next person's commit instead.
  const auto is_config = [&](const Path& path) {
    return path.filename() == config_name && files_.contains(path);
  };
  for (const Path& config : those_of(changed, is_config)) {
    fetch({config});
    parse_config(read_stored(config), config);
  }

  // A texture cannot change a finding, so only buffers lead to the files that use them.
  std::set<Path> concerned = those_of(changed, [](const Path& path) {
    return is_asset_path(path) || name_ends_with(path, ".bin") || name_ends_with(path, ".glbin") ||
           name_ends_with(path, ".glbuf");
  });
  const auto all_named = [&](std::string_view ending) {
    return those_of(files_, [&](const Path& path) { return name_ends_with(path, ending); });
  };
  if (!std::ranges::all_of(concerned, is_asset_path)) add_users(concerned, all_named(".gltf"));
  if (!concerned.empty()) add_users(concerned, all_named(layout_ending));
  const std::set<Path> assets = those_of(concerned, [&](const Path& path) {
    return is_asset_path(path) && files_.contains(path) && !is_hidden(path);
  });
  fetch(assets);
  fetch_settings(config_places(assets, repository_.top));
  std::vector<Input> inputs;
  for (const Path& asset : assets) {
    if (name_ends_with(asset, layout_ending)) fetch(named_by(asset));
    inputs.push_back({asset, "", "", true});
  }

  // Only reading a file shows which others it needs. Those that missed any are read again.
  std::map<std::string, FileResult> results;
  while (!inputs.empty()) {
    Run pass = audit_inputs(std::exchange(inputs, {}));
    std::set<Path> missed;
    for (const FileResult& file : pass.files) missed.merge(missed_by(file));
    const bool has_more = fetch(missed);
    for (FileResult& file : pass.files) {
      if (has_more && !missed_by(file).empty()) inputs.push_back({file.path, "", "", true});
      FileResult& latest = results[file.path];
      latest = std::move(file);
    }
  }
  Run run;
  for (auto& [path, result] : results) run.files.push_back(std::move(result));
  return run;
}

}  // namespace hullcheck
