#include "audit/pipeline/import_step.h"

#include "audit/batch/batch.h"
#include "audit/write/transaction.h"
#include "base/errors.h"
#include "base/hash.h"
#include "base/os.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

std::string importable_endings() {
  std::vector<std::string_view> endings;
  for (const Format& format : all_formats()) {
    if (!format.is_scene) endings.insert(endings.end(), format.endings.begin(), format.endings.end());
  }
  return fmt::format("{} or {}", fmt::join(std::span(endings).first(endings.size() - 1), ", "),
                     endings.back());
}

void check_paths(const ImportStep& step) {
  const Path& source = step.source;
  const auto ending = [](const Path& path) { return lower_case(text_of(path.extension())); };
  if (!os::exists(step.source)) reject("{}: no such file", source);
  if (os::is_folder(step.source)) reject("{} is a folder; import takes one file", source);
  if (!is_asset_path(step.source) || is_scene_path(source))
    reject("{}: import takes a file that ends in {}", source, importable_endings());
  // A further ending, as in bed.fbx.tmp, is a build system's own business.
  if (ending(step.destination) != ending(step.source) &&
      (is_asset_path(step.destination) || ending(step.destination.stem()) != ending(step.source)))
    reject("{}: import does not convert; end the name in {}, or a folder's in /", step.destination,
           ending(step.source));
  if (os::is_same_file(step.source, step.destination))
    reject("{} is its own destination; use `fix --write` to change it in place", source);
  if (is_asset_path(step.depfile))
    reject("{}: refusing to write a depfile over an asset's name", step.depfile);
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
    for (const char letter : text_of(path)) {
      if (letter == '\n') refuse("a depfile cannot name {}", path);
      const bool ends_drive = os::is_windows && text.size() == 1;  // Build tools expect that colon bare.
      if (letter == ' ' || letter == '#' || (letter == ':' && !ends_drive)) text += '\\';
      text.append(letter == '$' ? 2 : 1, letter);
    }
    return text;
  };
  std::string text = escaped(target) + ":";
  for (const Path& path : dependencies) text += fmt::format(" \\\n  {}", escaped(path));
  return text + "\n";
}

struct Shipment {
  const ImportStep& step;
  FileResult& result;
  std::set<Path> dependencies;
  Transaction transaction{.checkout_command = step.checkout_command};

  // Refuses bytes other than those that were audited.
  std::string read_audited(const Path& path) const {
    std::string bytes = read_file(path, any_size_mb);
    const auto source = std::ranges::find(result.sources, text_of(path), &SourceHash::path);
    if (source != result.sources.end() && source->hash != hash_of(bytes))
      refuse("{} changed while it was being audited", path);
    return bytes;
  }

  void tell(const std::string& sentence) const {
    std::string& told = result.repair.instruction;
    told.append(told.empty() ? "" : " ").append(sentence);
  }

  void add(const Path& target, std::string bytes) {
    transaction.files.push_back({real_path(target), std::move(bytes)});
  }

  void add_side_file(const Path& file) {
    if (!os::is_file(file)) return;  // A texture that the source lacks too.
    dependencies.insert(file);
    const Path relative = absolute_normal(file).lexically_relative(folder_holding(step.source));
    const Path target = (folder_holding(step.destination) / relative).lexically_normal();
    if (hash_of_file(target) == hash_of_file(file)) return;
    if (is_within(target, mirrored_tree(step))) {
      if (os::exists(target) && !os::exists(step.destination))
        tell(fmt::format("This replaces a different {}, which may be another asset's.", target));
      add(target, read_audited(file));
    } else if (std::ranges::count(result.sources, text_of(file), &SourceHash::path) > 0) {
      refuse("its side file {} would have to go outside the destination's folder; copy it to {} first", file,
             target);
    } else {
      tell(fmt::format("Its side file {} was not copied: it would lie outside the destination's folder.",
                       file));
    }
  }

  void check_is_no_source(const Path& target) const {
    for (const Path& source : dependencies) {
      if (os::is_same_file(source, target)) refuse("it would overwrite its own {}", source);
    }
  }

  void write() {
    check_is_no_source(step.depfile);
    for (const Replacement& file : transaction.files) check_is_no_source(file.target);
    transaction.before_swapping = [&] {
      if (!step.depfile.empty()) os::write_file(step.depfile, depfile_text(step.destination, dependencies));
    };
    commit(transaction);
  }
};

void deliver(const ImportStep& step, const Path& config, FileResult& result) {
  Shipment shipment{step, result, {step.source.lexically_normal()}};
  if (!config.empty()) shipment.dependencies.insert(config);
  for (const SourceHash& source : result.sources) {
    if (!source.hash.empty()) shipment.dependencies.insert(path_from(source.path));
  }
  for (const Path& file : result.repair.side_files) shipment.add_side_file(file);
  std::vector<FileOutput>& outputs = result.repair.outputs;
  shipment.add(step.destination, outputs.empty() ? shipment.read_audited(step.source.lexically_normal())
                                                 : std::move(outputs.back().bytes));
  shipment.write();
}

// A file that the config excludes passes unread, but still needs its side files.
FileResult passed_over(const Path& source, const ReadLimits& limits) {
  FileResult result{.path = text_of(source), .status = Status::skipped, .cause = "the config excludes it"};
  try {
    Project project(ImportSettings{.limits = limits});
    project.files.limit_mb = limits.file_mb;
    std::ranges::copy(side_files_of(source, project), std::back_inserter(result.repair.side_files));
  } catch (const ReadError& error) {
    result.repair.instruction = fmt::format("Its side files are unknown: {}.", error.what());
  }
  return result;
}

}  // namespace

FileResult run_import_step(ImportStep step, Configuration& configuration) {
  if (os::is_folder(step.destination) || !step.destination.has_filename())
    step.destination /= step.source.filename();
  check_paths(step);

  const Applied applied = configuration.for_path(step.source);
  // A file that is only ever edited by hand can pass or fail as it is, and no more.
  const bool is_fixable = format_of(step.source)->by_hand.empty();
  const Job job{.task = is_fixable ? Task::fix : Task::audit,
                .input = {step.source, step.source.parent_path()},
                .for_import = true};
  FileResult result = applied.excluded ? passed_over(step.source, applied.settings->import.limits)
                                       : run_alone(job, configuration);
  Repair& repair = result.repair;
  if (!is_fixable) repair.remaining = result.findings;
  if (result.status == Status::unreadable) return result;

  const auto stops_it = [&](const FindingReport& finding) { return reaches_fail_on(finding, result); };
  if (const size_t left = std::ranges::count_if(repair.remaining, stops_it); left > 0) {
    repair.refusal = fmt::format("{} would remain", count_of(left, "fault"));
    return result;
  }
  if (result.require_complete && !result.unchecked.empty()) {
    repair.refusal = "it was only partly checked";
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
