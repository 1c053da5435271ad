#include "audit/write/delivery.h"

#include "base/disk.h"
#include "base/hash.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

void add_refusal(Repair& repair, const std::string& reason) {
  repair.refusal.append(repair.refusal.empty() ? "" : "; ").append(reason);
}

// On Windows, two names that differ only in case are one file.
Path name_of_copy(const Path& target) { return os::exists(target) ? spelled_as_on_disk(target) : target; }

}  // namespace

Delivery::Delivery(Destination destination) : destination_(std::move(destination)) {
  if (destination_.in_place) journal_.emplace();
}

std::vector<FileOutput> Delivery::changes_to(const std::vector<Path>& files) const {
  std::vector<FileOutput> changes;
  for (const Path& file : files) {
    const Path real = real_path(file);
    if (pending_.contains(real))
      changes.push_back({file, pending_.at(real).edits, true});
    else if (!destination_.in_place)
      changes.push_back(
          {file, is_dry_run() ? rehearsed_.at(real) : read_file(written_to_.at(real), any_size_mb)});
  }
  return changes;
}

std::optional<std::vector<FileOutput>> Delivery::changed_under(const FileResult& result) const {
  if (written_to_.empty() && rehearsed_.empty() && pending_.empty()) return std::nullopt;
  std::vector<Path> files = result.repair.consulted;
  for (const SourceHash& source : result.sources) files.push_back(path_from(source.path));
  std::erase_if(files, [&](const Path& file) {
    const Path real = real_path(file);
    return !written_to_.contains(real) && !rehearsed_.contains(real) && !pending_.contains(real);
  });
  return files.empty() ? std::nullopt : std::optional(changes_to(files));
}

std::vector<Path> Delivery::written_under(const FileResult& result) const {
  std::vector<Path> files;
  for (const SourceHash& source : result.sources) {
    const Path real = real_path(path_from(source.path));
    if (pending_.contains(real) ? pending_.at(real).is_rewritten : written_to_.contains(real))
      files.push_back(path_from(source.path));
  }
  return files;
}

std::vector<FileOutput> Delivery::bytes_written_under(const FileResult& result) const {
  return changes_to(written_under(result));
}

bool Delivery::is_partly_written(const FileResult& result) const {
  const auto waits = [&](const SourceHash& source) {
    const auto found = pending_.find(real_path(path_from(source.path)));
    return found != pending_.end() && !found->second.is_rewritten;
  };
  return !pending_.empty() && !written_to_.empty() && std::ranges::any_of(result.sources, waits) &&
         !written_under(result).empty();
}

// The path of a source file's copy. Empty if the file is outside `root`.
Path Delivery::copy_of(const Path& source, const Path& root) const {
  const Path relative = absolute_normal(source).lexically_relative(absolute_normal(root));
  return relative.empty() || *relative.begin() == ".." ? Path() : destination_.folder / relative;
}

// Where a fixed file's copy goes. Throws WriteError if it may not be written there.
Path Delivery::target_for(const Path& source, const Path& root) const {
  Path target = copy_of(source, root);
  if (target.empty()) refuse_to_write("{} lies outside the folder that was given", source);
  if (os::is_same_file(target, source))
    refuse_to_write("--out would overwrite the source{}",
                    pending_.contains(real_path(source)) ? "" : "; use --write for that");
  if (const auto earlier = copied_from_.find(name_of_copy(target));
      earlier != copied_from_.end() && earlier->second != real_path(source))
    refuse_to_write("another file has already been written to {}", target);
  return target;
}

void Delivery::write_in_place(FileResult& result, Journal& journal) const {
  Transaction transaction{.checkout_command = destination_.checkout_command};
  for (FileOutput& output : result.repair.outputs) {
    if (!is_within(output.path, result.repair.root))
      refuse_to_write("{} lies outside the folder that was given", real_path(output.path));
    const auto source = std::ranges::find(result.sources, text_of(output.path), &SourceHash::path);
    transaction.files.push_back({real_path(output.path), std::move(output.bytes),
                                 source != result.sources.end() ? source->hash : ""});
  }
  journal.write(std::move(transaction));
  if (destination_.on_undo_record) destination_.on_undo_record(journal.record());
}

bool Delivery::is_an_input(const Path& path) {
  if (!real_inputs_) {
    real_inputs_.emplace();
    const auto shelf = std::make_shared<Shelf>();
    for (std::vector<Path> unread = destination_.inputs; !unread.empty();) {
      const Path input = std::move(unread.back());
      unread.pop_back();
      const Format* format = format_of(input);
      if (real_inputs_->insert(real_path(input)).second && format != nullptr && depends_on_others(*format))
        std::ranges::copy(references_on_disk(input, shelf), std::back_inserter(unread));
    }
  }
  return real_inputs_->contains(real_path(path));
}

void Delivery::add_copy(Transaction& transaction, const Path& target, std::string bytes) {
  if (os::exists(target)) {
    if (hash_of_file(target) == hash_of(bytes)) return;
    if (is_an_input(target))
      refuse_to_write("--out would replace {}, which is one of the files given; choose a folder outside them",
                      target);
  }
  transaction.files.push_back({target, std::move(bytes)});
}

void Delivery::write_copies(FileResult& result) {
  Repair& repair = result.repair;
  Transaction transaction{.checkout_command = destination_.checkout_command};
  std::map<Path, Path> copies;  // Added to `copied_from_` only after they have been written.
  for (const Path& side_file : repair.side_files) {
    const Path target = copy_of(side_file, repair.root);
    const bool is_output = std::ranges::count(repair.outputs, side_file, &FileOutput::path) > 0;
    if (is_output || !os::is_file(side_file) || copied_from_.contains(name_of_copy(target))) continue;
    if (target.empty() || !is_within(side_file, repair.root)) {
      result.notes.push_back(fmt::format(
          "Its side file {} was not copied: it lies outside the folder that was given.", side_file));
    } else if (copies.emplace(target, real_path(side_file)).second) {
      add_copy(transaction, target, read_file(side_file, any_size_mb));
    }
  }
  for (FileOutput& output : repair.outputs) {
    const Path target = target_for(output.path, repair.root);
    copies[target] = real_path(output.path);
    add_copy(transaction, target, std::move(output.bytes));
  }
  commit(transaction);
  for (const auto& [target, source] : copies) copied_from_.emplace(name_of_copy(target), source);
}

void Delivery::write_rewritten(PendingFile& file, Repair& repair) {
  const Path real = real_path(file.path);
  const Path target = target_for(file.path, repair.root);
  Transaction transaction{.checkout_command = destination_.checkout_command};
  add_copy(transaction, target, std::move(file.rewritten));
  commit(transaction);
  copied_from_[name_of_copy(target)] = real;
  written_to_[real] = target;
  pending_.at(real).is_rewritten = true;
  repair.written = true;
  repair.rewritten.push_back(text_of(target));
}

// Packages are handled independently. A package that cannot be rewritten is still included in the editor
// script.
void Delivery::deliver_pending(FileResult& result) {
  Repair& repair = result.repair;
  scripted_.insert(result.path);
  make_script_ = format_of(repair.pending.front().path)->script;
  for (PendingFile& file : repair.pending) {
    pending_[real_path(file.path)] = {std::move(file.edits)};
    try {
      if (!file.rewritten.empty() && !destination_.folder.empty()) write_rewritten(file, repair);
    } catch (const std::runtime_error& error) {
      file.refusal = error.what();
    }
    if (!file.refusal.empty())
      add_refusal(repair, fmt::format("{} was not rewritten: {}", file.path.filename(), file.refusal));
  }
}

void Delivery::write_script(Run& run) {
  if (pending_.empty() || destination_.folder.empty()) return;
  std::vector<std::string_view> edits;
  for (const auto& [path, file] : pending_) edits.emplace_back(file.edits);
  // Shards may share a folder, so each shard's script has its own name.
  const std::string part =
      run.shard.count > 0 ? fmt::format("_{}_of_{}", run.shard.index, run.shard.count) : "";
  const Path script = destination_.folder / path_from(fmt::format("hullcheck_fixes{}.py", part));
  std::string failure;
  try {
    Transaction transaction{.checkout_command = destination_.checkout_command};
    add_copy(transaction, script, make_script_(edits));
    commit(transaction);
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  for (FileResult& file : run.files) {
    Repair& repair = file.repair;
    if (!scripted_.contains(file.path)) continue;
    if (failure.empty()) {
      repair.script = text_of(script);
      repair.instruction = fmt::format("Its accepted fixes are in the editor script {}.", script);
    } else {
      add_refusal(repair, fmt::format("the editor script could not be written: {}", failure));
    }
  }
}

void Delivery::deliver(FileResult& result) {
  Repair& repair = result.repair;
  if (is_dry_run() && !(result.scenes.empty() && result.placed.empty())) {
    for (FileOutput& output : repair.outputs) rehearsed_[real_path(output.path)] = std::move(output.bytes);
  } else if (!is_dry_run() && !repair.outputs.empty()) {
    try {
      journal_ ? write_in_place(result, *journal_) : write_copies(result);
      repair.written = true;
      repair.changed_in_place = destination_.in_place;
      for (const FileOutput& output : repair.outputs)
        written_to_[real_path(output.path)] =
            destination_.in_place ? output.path : copy_of(output.path, repair.root);
    } catch (const std::runtime_error& error) {
      repair.refusal = error.what();
    }
  }
  // A scene's fixes were verified together, so its pending edits are dropped if writing its other files
  // failed.
  if (repair.refusal.empty() && !repair.pending.empty()) deliver_pending(result);
  repair.pending = {};
  repair.outputs = {};
  repair.consulted = {};
}

}  // namespace hullcheck
