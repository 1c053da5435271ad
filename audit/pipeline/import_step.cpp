#include "audit/pipeline/import_step.h"

#include "audit/batch/batch.h"
#include "audit/hash.h"
#include "audit/os.h"
#include "audit/usage_error.h"
#include "fixers/writers/writer.h"
#include "importers/layout.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

namespace fs = std::filesystem;

Path folder_holding(const Path& file) { return fs::absolute(file).lexically_normal().parent_path(); }

void check_paths(const ImportStep& step) {
  const std::string source = step.source.string();
  const auto ending = [](const Path& path) { return lower_case(path.extension().string()); };
  std::error_code error;
  if (!exists(step.source, error)) reject("{}: no such file", source);
  if (is_directory(step.source, error)) reject("{} is a folder; import takes one file", source);
  if (!is_asset_path(step.source) || lower_case(source).ends_with(layout_ending))
    reject("{}: import takes an FBX, glTF or .uasset file", source);
  // A further ending, as in bed.fbx.tmp, is a build system's own business.
  if (ending(step.destination) != ending(step.source) &&
      (is_asset_path(step.destination) || ending(step.destination.stem()) != ending(step.source)))
    reject("{}: import does not convert; end the name in {}, or a folder's in /", step.destination.string(),
           ending(step.source));
  if (equivalent(step.source, step.destination, error))
    reject("{} is its own destination; use `fix --write` to change it in place", source);
  if (is_asset_path(step.depfile))
    reject("{}: refusing to write a depfile over an asset's name", step.depfile.string());
}

// Where the two paths run alike, as Art/Props/a.gltf and build/Props/a.gltf do, the destination is a copy of
// a tree, and a side file may go anywhere in that copy.
Path mirrored_tree(const ImportStep& step) {
  Path from = folder_holding(step.source);
  Path to = folder_holding(step.destination);
  while (to.has_relative_path() && from.filename() == to.filename()) {
    from = from.parent_path();
    to = to.parent_path();
  }
  return to;
}

// A rule in Make's syntax, which Ninja reads too.
std::string depfile_text(const Path& target, const std::set<Path>& dependencies) {
  const auto escaped = [](const Path& path) {
    std::string text;
    for (const char letter : path.generic_string()) {
      if (letter == '\n') refuse("a depfile cannot name {}", path.generic_string());
      if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
      text.append(letter == '$' ? 2 : 1, letter);
    }
    return text;
  };
  std::string text = escaped(target) + ":";
  for (const Path& path : dependencies) text += fmt::format(" \\\n  {}", escaped(path));
  return text + "\n";
}

struct Delivery {
  const ImportStep& step;
  FileResult& result;
  std::set<Path> dependencies;
  std::vector<std::pair<Path, std::string>> files{};  // In the order to write them.

  // Refuses bytes other than those that were audited.
  std::string read_audited(const Path& path) const {
    std::string bytes = read_file(path, SIZE_MAX / megabyte);
    const auto source = std::ranges::find(result.sources, path.generic_string(), &SourceHash::path);
    if (source != result.sources.end() && source->hash != hash_of(bytes))
      refuse("{} changed while it was being audited", path.generic_string());
    return bytes;
  }

  void tell(const std::string& sentence) const {
    std::string& told = result.repair.instruction;
    told.append(told.empty() ? "" : " ").append(sentence);
  }

  void add_side_file(const Path& file) {
    std::error_code error;
    if (!is_regular_file(file, error)) return;  // A texture that the source lacks too.
    dependencies.insert(file);
    const Path relative =
        fs::absolute(file).lexically_normal().lexically_relative(folder_holding(step.source));
    const Path target = (folder_holding(step.destination) / relative).lexically_normal();
    if (hash_of_file(target) == hash_of_file(file)) return;
    if (is_within(target, mirrored_tree(step))) {
      if (exists(target, error) && !exists(step.destination, error))
        tell(fmt::format("This replaces a different {}, which may be another asset's.",
                         target.generic_string()));
      files.emplace_back(target, read_audited(file));
    } else if (std::ranges::count(result.sources, file.generic_string(), &SourceHash::path) > 0) {
      refuse("its side file {} would have to go outside the destination's folder; copy it to {} first",
             file.generic_string(), target.generic_string());
    } else {
      tell(fmt::format("Its side file {} was not copied: it would lie outside the destination's folder.",
                       file.string()));
    }
  }

  void check_is_no_source(const Path& target) const {
    std::error_code error;
    for (const Path& source : dependencies) {
      if (equivalent(source, target, error)) refuse("it would overwrite its own {}", source.generic_string());
    }
  }

  void write() {
    check_is_no_source(step.depfile);
    for (const auto& [target, bytes] : files) {
      check_is_no_source(target);
      const std::string why = exists(target) ? make_writable(target, step.checkout_command) : "";
      if (!why.empty()) refuse("{}", why);
    }
    const os::Uninterrupted guard;
    std::vector<os::StagedFile> staged;
    for (const auto& [target, bytes] : files) {
      create_directories(folder_holding(target));
      staged.emplace_back(weakly_canonical(fs::absolute(target)), bytes);
    }
    if (!step.depfile.empty()) os::write_file(step.depfile, depfile_text(step.destination, dependencies));
    for (os::StagedFile& file : staged) file.commit();
  }
};

void deliver(const ImportStep& step, const Path& config, FileResult& result) {
  Delivery delivery{step, result, {step.source.lexically_normal()}};
  if (!config.empty()) delivery.dependencies.insert(config);
  for (const SourceHash& source : result.sources) {
    if (!source.hash.empty()) delivery.dependencies.insert(source.path);
  }
  for (const std::string& file : result.repair.side_files) delivery.add_side_file(file);
  std::vector<FileOutput>& outputs = result.repair.outputs;
  delivery.files.emplace_back(step.destination, outputs.empty()
                                                    ? delivery.read_audited(step.source.lexically_normal())
                                                    : std::move(outputs.back().bytes));
  delivery.write();
}

// A file that the config excludes passes unread, but still needs its side files.
FileResult passed_over(const Job& job) {
  FileResult result{
      .path = job.input.path.generic_string(), .status = Status::skipped, .cause = "the config excludes it"};
  try {
    SourceFiles files(job.settings->import.limits);
    for (const Path& file : side_files_of(job.input.path, files, job.settings->import.limits))
      result.repair.side_files.push_back(file.generic_string());
  } catch (const ReadError& error) {
    result.repair.instruction = fmt::format("Its side files are unknown: {}.", error.what());
  }
  return result;
}

}  // namespace

FileResult run_import_step(ImportStep step, Configuration& configuration) {
  std::error_code error;
  if (is_directory(step.destination, error) || !step.destination.has_filename())
    step.destination /= step.source.filename();
  check_paths(step);

  const Applied applied = configuration.for_path(step.source);
  // A package is never written, so it can only pass or fail as it is.
  const bool is_package = lower_case(step.source.extension().string()) == ".uasset";
  const Job job{.task = is_package ? Task::audit : Task::fix,
                .input = {step.source, step.source.parent_path()},
                .settings = applied.settings,
                .waivers = applied.waivers,
                .for_import = true};
  FileResult result = applied.excluded ? passed_over(job) : run_alone(job);
  Repair& repair = result.repair;
  if (is_package) repair.remaining = result.findings;
  if (result.status == Status::unreadable) return result;

  const auto stops_it = [&](const FindingReport& finding) { return reaches_fail_on(finding, result); };
  if (const size_t left = std::ranges::count_if(repair.remaining, stops_it); left > 0) {
    repair.refusal = fmt::format("{} would remain", count_of(left, "fault"));
    return result;
  }
  try {
    const ConfigFile* config = configuration.nearest(step.source.parent_path());
    deliver(step, config != nullptr ? config->path : Path(), result);
    repair.written = true;
  } catch (const std::runtime_error& failure) {
    repair.refusal = failure.what();
  }
  return result;
}

}  // namespace hullcheck
