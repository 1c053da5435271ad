#include "audit/pipeline/import_step.h"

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

void check_is_not_in_place(const ImportStep& step) {
  if (os::is_same_file(step.source, step.destination))
    reject("{} is both the source and the destination; use `fix --write` to change it in place", step.source);
}

void check_paths(const ImportStep& step) {
  const Path& source = step.source;
  const auto ending = [](const Path& path) { return lower_case(text_of(path.extension())); };
  if (!is_asset_path(step.source) || is_scene_path(source))
    reject("{}: import takes a folder, or a file that ends in {}", source, importable_endings());
  // Allow a second extension, as in bed.fbx.tmp, because build systems add those.
  if (ending(step.destination) != ending(step.source) &&
      (is_asset_path(step.destination) || ending(step.destination.stem()) != ending(step.source)))
    reject("{}: import does not convert between formats; end a file's name in {}, or a folder's name in /",
           step.destination, ending(step.source));
  check_is_not_in_place(step);
}

void check_folders(const ImportStep& step) {
  if (os::is_file(step.destination) || is_asset_path(step.destination))
    reject("{} is a folder, so the destination {} must be a folder too", step.source, step.destination);
  check_is_not_in_place(step);
  if (is_within(step.source, step.destination))
    reject(
        "{} lies within its destination {}, so a copy could overwrite a source; choose another destination",
        step.source, step.destination);
}

// The step for one of the files that `whole` covers. A folder's depfile is written once, at the end.
ImportStep step_for(const Path& file, const ImportStep& whole) {
  ImportStep step = whole;
  step.source = file;
  if (os::is_folder(whole.source)) {
    step.destination /= file.lexically_normal().lexically_relative(whole.source.lexically_normal());
    step.depfile.clear();
  } else if (os::is_folder(whole.destination) || !whole.destination.has_filename()) {
    step.destination /= file.filename();
  }
  return step;
}

// Returns the folder under which side files may be written. If the two paths end in the same folders, as
// Art/Props/a.gltf and build/Props/a.gltf do, the destination mirrors a tree, and that tree's root is
// returned.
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
      const bool ends_drive = os::is_windows && text.size() == 1;  // Build tools expect that colon unescaped.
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

  // Throws if the file has changed since it was audited.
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
    if (!os::is_file(file)) return;  // Such as a texture that is missing from the source too.
    dependencies.insert(file);
    const Path relative = absolute_normal(file).lexically_relative(folder_holding(step.source));
    const Path target = (folder_holding(step.destination) / relative).lexically_normal();
    if (hash_of_file(target) == hash_of_file(file)) return;
    if (is_within(target, mirrored_tree(step))) {
      if (os::exists(target) && !os::exists(step.destination))
        tell(fmt::format("This replaces a different {}, which may belong to another asset.", target));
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

// Returns the files that the destination depends on, which include `settings_files`.
std::set<Path> ship(const ImportStep& step, std::set<Path> settings_files, FileResult& result) {
  Shipment shipment{step, result, std::move(settings_files)};
  shipment.dependencies.insert(step.source.lexically_normal());
  for (const SourceHash& source : result.sources) {
    if (!source.hash.empty()) shipment.dependencies.insert(path_from(source.path));
  }
  for (const Path& file : result.repair.side_files) shipment.add_side_file(file);
  std::vector<FileOutput>& outputs = result.repair.outputs;
  shipment.add(step.destination, outputs.empty() ? shipment.read_audited(step.source.lexically_normal())
                                                 : std::move(outputs.back().bytes));
  shipment.write();
  return std::move(shipment.dependencies);
}

// A file that the config excludes is copied without an audit, but its side files must still be found.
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

// Empty if the file may go to its destination.
std::string why_stopped(const FileResult& result) {
  const auto stops_it = [&](const FindingReport& finding) { return reaches_fail_on(finding, result); };
  if (const size_t left = std::ranges::count_if(result.repair.remaining, stops_it); left > 0)
    return format_of(path_from(result.path))->by_hand.empty()
               ? fmt::format("{} would remain", count_of(left, "fault"))
               : fmt::format("{} would remain, because import does not fix packages; use `hullcheck review`",
                             count_of(left, "fault"));
  return result.require_complete && !result.unchecked.empty() ? "it was only partly checked" : "";
}

struct Importer {
  const ImportStep& whole;
  Configuration& configuration;
  std::vector<FileResult> results{};
  std::set<Path> dependencies{};

  void finish(FileResult result, const Baseline* baseline) {
    FileResult& kept = results.emplace_back(std::move(result));
    if (kept.status == Status::unreadable) return;
    const ImportStep step = step_for(path_from(kept.path), whole);
    // A package is only audited, so all of its findings remain.
    if (!format_of(step.source)->by_hand.empty()) kept.repair.remaining = kept.findings;
    if (kept.repair.refusal.empty()) kept.repair.refusal = why_stopped(kept);
    std::set<Path> settings_files;
    if (const ConfigFile* config = configuration.nearest(step.source.parent_path()))
      settings_files.insert(config->path);
    if (baseline != nullptr) settings_files.insert(baseline->path());
    try {
      if (kept.repair.refusal.empty()) dependencies.merge(ship(step, std::move(settings_files), kept));
    } catch (const std::runtime_error& failure) {
      kept.repair.refusal = failure.what();
    }
    kept.repair.written = kept.repair.refusal.empty();
    kept.repair.outputs = {};
  }

  void run(const std::vector<Input>& inputs) {
    Batch batch{.workers = whole.workers, .setup = {configuration.choice()}};
    for (const Input& input : inputs) {
      const Applied applied = configuration.for_path(input.path);
      if (!input.problem.empty()) {
        results.push_back(unreadable(input, input.problem));
      } else if (is_scene_path(input.path)) {
        results.push_back(
            {.path = text_of(input.path),
             .status = Status::skipped,
             .cause = "import does not copy scenes",
             .notes = {"Not copied, because import takes mesh files and packages, but no scenes."}});
      } else if (applied.excluded) {
        finish(passed_over(input.path, applied.settings->import.limits), nullptr);
      } else {
        const Task task = format_of(input.path)->by_hand.empty() ? Task::fix : Task::audit;
        batch.items.push_back({{.task = task, .input = input, .for_import = true}, applied});
      }
    }
    load_baselines(batch, whole.baseline);
    run_separately(batch, [&](const BatchItem& item, FileResult result) {
      finish(std::move(result), item.baseline.get());
    });
    std::ranges::sort(results, {}, &FileResult::path);
  }
};

Run import_folder(const ImportStep& step, Configuration& configuration) {
  check_folders(step);
  Discovery found = discover({step.source});
  std::erase_if(found.inputs, [&](const Input& input) { return is_within(input.path, step.destination); });
  Importer importer{step, configuration};
  importer.run(found.inputs);
  Run run{
      .task = Task::fix, .files = std::move(importer.results), .coverage = coverage_of(found, configuration)};
  if (!step.depfile.empty() && exit_code(run) == exit_clean) {
    // A folder's time stamp changes when a file is added to it.
    importer.dependencies.insert(step.source);
    for (const Input& input : found.inputs) importer.dependencies.insert(input.path.parent_path());
    os::write_file(step.depfile, depfile_text(step.destination, importer.dependencies));
  }
  return run;
}

}  // namespace

Run run_import_step(const ImportStep& step, Configuration& configuration) {
  if (!os::exists(step.source)) reject("{}: no such file", step.source);
  if (is_asset_path(step.depfile))
    reject("{}: refusing to write a depfile to a file that is named like an asset", step.depfile);
  if (os::is_folder(step.source)) return import_folder(step, configuration);
  check_paths(step_for(step.source, step));
  Importer importer{step, configuration};
  importer.run({{step.source, step.source.parent_path()}});
  return {Task::fix, std::move(importer.results)};
}

}  // namespace hullcheck
