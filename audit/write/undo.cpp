#include "audit/write/undo.h"

#include "base/hash.h"
#include "base/stored_json.h"

namespace hullcheck {
namespace {

constexpr size_t records_kept = 20;

// Sorted by name, which puts the oldest first.
std::vector<Path> entries_ending(const Path& folder, std::string_view ending) {
  std::vector<Path> paths = entries_of(folder);
  std::erase_if(paths, [&](const Path& path) { return !name_ends_with(path, ending); });
  return paths;
}

// A failure to create the folder is ignored here. It is reported when the first record is saved, and stops
// that write.
Path journal_folder() {
  Path folder = os::state_folder() / "undo";
  try {
    os::make_folders(folder);
  } catch (const std::system_error&) {
    return folder;
  }
  return folder;
}

Path new_record(const Path& journal) {
  const std::vector<Path> records = entries_ending(journal, ".run");
  for (size_t i = 0; i + records_kept <= records.size(); ++i) os::remove_tree(records[i]);
  for (auto number = records.empty() ? 0 : std::strtoull(text_of(records.back().stem()).c_str(), nullptr, 10);
       ;) {
    Path record = journal / fmt::format("{:09}.run", ++number);
    if (os::make_folder(record)) return record;
  }
}

struct SavedFile {
  Path path;
  std::string before;  // Content hashes. The old bytes are saved in a file whose name is `before`.
  std::string after;
};

struct SavedAsset {
  Path entry;
  Path run_from;
  std::vector<SavedFile> files;

  // An empty marker file beside the entry. It exists once the user has been told that the asset was edited.
  Path told_mark() const { return Path(entry).replace_extension(".told"); }
};

std::vector<SavedAsset> read_record(const Path& record) {
  std::vector<SavedAsset> assets;
  for (const Path& entry : entries_ending(record, ".json")) {
    assets.push_back(naming_file(entry, [&] {
      const Json json = parse_stored(read_stored(entry), "undo", undo_version);
      SavedAsset asset{entry, stored_path(json.at("run_from"))};
      for (const Json& file : json.at("files"))
        asset.files.push_back({stored_path(file.at("path")), file.at("before"), file.at("after")});
      return asset;
    }));
  }
  return assets;
}

// Returns the files that it restored. Throws as `commit` does.
std::vector<Path> restore(const SavedAsset& asset, const std::string& checkout_command) {
  Transaction transaction{.checkout_command = checkout_command};
  std::vector<Path> names;
  // In reverse, so that the main file is never newer than its side file.
  for (auto file = asset.files.rbegin(); file != asset.files.rend(); ++file) {
    const Path name = short_name(file->path);
    const std::string now = checked_hash_of_file(file->path);
    if (now == file->before) continue;  // The write was interrupted before it reached this file.
    const Path backup = asset.entry.parent_path() / file->before;
    if (now != file->after)
      throw FileChanged(fmt::format("{} has been {} since it was fixed; its old content is in {}", name,
                                    now.empty() ? "removed" : "edited", backup));
    // Retrying cannot repair a damaged backup, so it is reported like a changed file.
    if (hash_of_file(backup) != file->before)
      throw FileChanged(fmt::format("the saved copy of {} is damaged", name));
    transaction.files.push_back({file->path, read_file(backup, any_size_mb), file->after});
    names.push_back(name);
  }
  commit(transaction);
  return names;
}

// Refusals that the user has already seen go to `told`, and the others to the outcome.
UndoOutcome restore_record(const std::vector<SavedAsset>& assets, const std::string& checkout_command,
                           std::vector<std::string>& told) {
  UndoOutcome outcome;
  for (auto asset = assets.rbegin(); asset != assets.rend(); ++asset) {
    try {
      std::ranges::move(restore(*asset, checkout_command), std::back_inserter(outcome.restored));
      os::remove_file(asset->entry);
    } catch (const FileChanged& error) {
      (os::exists(asset->told_mark()) ? told : outcome.refusals).emplace_back(error.what());
      os::StagedFile(asset->told_mark(), "", false).replace_target();
    } catch (const std::runtime_error& error) {
      outcome.refusals.emplace_back(error.what());
    }
  }
  return outcome;
}

}  // namespace

Journal::Journal()
    : folder_(journal_folder()),
      lock_(folder_, [] { fmt::print(stderr, "hullcheck: waiting for another run to finish writing\n"); }) {}

void Journal::save(const std::vector<Replacement>& files, const Path& entry) const {
  Json saved = Json::array();
  for (const Replacement& file : files) {
    const std::string old = read_file(file.target, any_size_mb);
    const std::string before = hash_of(old);
    if (before != file.expected) refuse_as_changed(file.target);
    os::write_file(record_ / before, old);
    saved.push_back({{"path", path_json(file.target)}, {"before", before}, {"after", hash_of(file.bytes)}});
  }
  os::write_file(entry, json_text({{"format", "hullcheck-undo"},
                                   {"version", undo_version},
                                   {"run_from", path_json(os::current_folder())},
                                   {"files", saved}},
                                  2));
}

void Journal::write(Transaction transaction) {
  Path entry;
  transaction.before_swapping = [&] {
    if (record_.empty()) record_ = new_record(folder_);
    entry = record_ / fmt::format("{:09}.json", entries_++);
    save(transaction.files, entry);
  };
  try {
    commit(transaction);
  } catch (const std::runtime_error&) {
    const auto is_in_place = [](const Replacement& file) {
      return hash_of_file(file.target) == hash_of(file.bytes);
    };
    if (std::ranges::none_of(transaction.files, is_in_place))
      os::remove_file(entry);  // There is nothing to undo.
    throw;
  }
}

UndoOutcome undo_record(const Path& record, const std::string& checkout_command) {
  const Journal lock;
  const os::Uninterrupted guard;
  std::vector<std::string> told;
  UndoOutcome outcome = restore_record(read_record(record), checkout_command, told);
  outcome.refusals.insert(outcome.refusals.end(), told.begin(), told.end());
  // The empty folder stays, so that no later write is given the same name while our caller holds it.
  return outcome;
}

UndoOutcome undo(const Path& folder, const std::string& checkout_command) {
  const Journal lock;
  const os::Uninterrupted guard;
  const std::vector<Path> records = entries_ending(journal_folder(), ".run");
  const auto is_here = [&](const SavedAsset& asset) {
    return os::is_same_file(asset.run_from, folder) ||
           std::ranges::any_of(asset.files,
                               [&](const SavedFile& file) { return is_within(file.path, folder); });
  };
  std::vector<std::string> told;
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    const std::vector<SavedAsset> assets = read_record(*record);
    if (std::ranges::none_of(assets, is_here)) continue;
    UndoOutcome outcome = restore_record(assets, checkout_command, told);
    if (entries_ending(*record, ".json").empty()) os::remove_tree(*record);
    if (!outcome.restored.empty() || !outcome.refusals.empty()) return outcome;
  }
  if (told.empty())
    reject("nothing to undo: no in-place write was made from or under {}", absolute_normal(folder));
  return {.refusals = std::move(told)};
}

}  // namespace hullcheck
