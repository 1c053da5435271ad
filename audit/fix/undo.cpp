#include "audit/fix/undo.h"

#include <iomanip>
#include <sstream>

#include "audit/hash.h"
#include "audit/os.h"
#include "audit/stored_json.h"

namespace hullcheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t records_kept = 20;

// By name, which is by age.
std::vector<Path> listing(const Path& folder, const std::string& extension) {
  std::vector<Path> paths;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == extension) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

Path new_record_folder() {
  const Path all = os::state_folder() / "undo";
  fs::create_directories(all);
  const std::vector<Path> records = listing(all, ".run");
  for (size_t i = 0; i + records_kept <= records.size(); ++i) fs::remove_all(records[i]);
  for (auto number = records.empty() ? 0 : std::strtoull(records.back().stem().string().c_str(), nullptr, 10);
       ;) {
    Path folder = all / fmt::format("{:09}.run", ++number);
    if (fs::create_directory(folder)) return folder;
  }
}

struct SavedFile {
  Path path;
  std::string before;  // Hashes. The old bytes are in a file named by the first.
  std::string after;
};

struct SavedAsset {
  Path entry;
  Path run_from;
  std::vector<SavedFile> files;
};

std::vector<SavedAsset> read_record(const Path& record) {
  std::vector<SavedAsset> assets;
  for (const Path& entry : listing(record, ".json")) {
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

// Empty if all is as it was before the write; otherwise why not.
std::string restore(const SavedAsset& asset, const std::string& checkout_command, UndoOutcome& outcome) {
  std::vector<os::StagedFile> staged;
  std::vector<std::string> names;
  // In reverse, so that the main file is never newer than its side file.
  for (auto file = asset.files.rbegin(); file != asset.files.rend(); ++file) {
    const std::string name = fs::proximate(file->path).generic_string();
    const std::string now = hash_of_file(file->path);
    if (now == file->before) continue;  // The write was cut short before it.
    const Path backup = asset.entry.parent_path() / file->before;
    if (now != file->after)
      return fmt::format("{} has been {} since it was fixed; its old content is in {}", name,
                         now.empty() ? "removed" : "edited", backup.string());
    if (hash_of_file(backup) != file->before) return fmt::format("the saved copy of {} is damaged", name);
    if (std::string why = make_writable(file->path, checkout_command); !why.empty()) return why;
    staged.emplace_back(file->path, read_file(backup, SIZE_MAX / megabyte));
    names.push_back(name);
  }
  for (os::StagedFile& file : staged) file.commit();
  std::ranges::move(names, std::back_inserter(outcome.restored));
  return {};
}

}  // namespace

std::string make_writable(const Path& path, const std::string& checkout_command) {
  if (os::is_writable(path)) return {};
  const std::string name = path.filename().string();
  std::vector<std::string> words;
  std::istringstream stream(checkout_command);
  for (std::string word;
       stream >> std::ws && stream >> std::quoted(word, stream.peek() == '\'' ? '\'' : '"', '\0');)
    words.push_back(word);
  if (words.empty()) return name + " is read-only; check it out, or pass --checkout-command";
  words.push_back(fs::absolute(path).string());  // Absolute, so that no name can pass for a flag.
  if (const int code = os::run_program(words).code; code != 0)
    return fmt::format("{} is read-only, and the checkout command failed with exit code {}", name, code);
  return os::is_writable(path) ? "" : name + " is still read-only after the checkout command";
}

void UndoRecord::save(const std::vector<FileOutput>& outputs) {
  if (folder_.empty()) folder_ = new_record_folder();
  Json files = Json::array();
  for (const FileOutput& output : outputs) {
    const std::string old = read_file(output.path, SIZE_MAX / megabyte);
    os::write_file(folder_ / hash_of(old), old);
    files.push_back({{"path", path_json(fs::canonical(output.path))},
                     {"before", hash_of(old)},
                     {"after", hash_of(output.bytes)}});
  }
  const Json entry{{"format", "hullcheck-undo"},
                   {"version", undo_version},
                   {"run_from", path_json(fs::current_path())},
                   {"files", files}};
  os::write_file(folder_ / fmt::format("{:09}.json", entries_++), json_text(entry, 2));
}

UndoOutcome undo(const Path& folder, const std::string& checkout_command) {
  const os::Uninterrupted guard;
  const std::vector<Path> records = listing(os::state_folder() / "undo", ".run");
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    const std::vector<SavedAsset> assets = read_record(*record);
    const auto is_here = [&](const SavedAsset& asset) {
      std::error_code error;
      return fs::equivalent(asset.run_from, folder, error) ||
             std::ranges::any_of(asset.files,
                                 [&](const SavedFile& file) { return is_within(file.path, folder); });
    };
    if (std::ranges::none_of(assets, is_here)) continue;
    UndoOutcome outcome;
    for (auto asset = assets.rbegin(); asset != assets.rend(); ++asset) {
      std::string refusal = restore(*asset, checkout_command, outcome);
      refusal.empty() ? void(fs::remove(asset->entry)) : outcome.refusals.push_back(std::move(refusal));
    }
    if (outcome.refusals.empty()) fs::remove_all(*record);
    if (!outcome.restored.empty() || !outcome.refusals.empty()) return outcome;
  }
  reject("nothing to undo: no in-place write was made from or under {}",
         fs::absolute(folder).lexically_normal().string());
}

}  // namespace hullcheck
