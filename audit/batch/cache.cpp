#include "audit/batch/cache.h"

#include "audit/batch/codec.h"
#include "base/hash.h"
#include "base/os.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

// Hashes what the entry's name does not cover: the settings of each placed file, and the decoders that are
// available.
std::string settings_of_references(const FileResult& result, Workbench& bench) {
  std::string fingerprints = bench.settings_for(path_from(result.path)).settings->decoders;
  for (const SourceHash& source : result.sources) {
    if (!source.hash.empty() && is_asset_path(path_from(source.path)) && result.sources.size() > 1)
      fingerprints += bench.settings_for(path_from(source.path)).settings->fingerprint;
  }
  return hash_of(fingerprints);
}

}  // namespace

bool Cache::still_holds(const FileResult& result, Workbench& bench) {
  const auto is_unchanged = [&](const SourceHash& source) {
    // A placed file that was missing may exist now, perhaps in another letter case.
    const Path path = path_from(source.path);
    return hash_of_source_(source.hash.empty() && is_asset_path(path) ? spelled_as_on_disk(path) : path) ==
           source.hash;
  };
  const auto finds_the_same = [&](const Search& search) {
    return bench.shelf->search(search) == search.found;
  };
  return std::ranges::all_of(result.sources, is_unchanged) &&
         std::ranges::all_of(result.searches, finds_the_same);
}

// An entry holds a checksum, the build id, the hash of its references' settings, and then the result.
std::optional<std::string> Cache::load_entry(const Path& entry, Workbench& bench) {
  if (!os::exists(entry)) return std::nullopt;
  try {
    const std::string bytes = read_file(entry);
    const size_t hash_size = hash_of("").size();
    std::string_view content = std::string_view(bytes).substr(hash_size);
    if (!bytes.starts_with(hash_of(content)) || !content.starts_with(os::build_id())) return std::nullopt;
    content.remove_prefix(os::build_id().size());
    const auto result = decode<FileResult>(content.substr(hash_size));
    if (still_holds(result, bench) && content.starts_with(settings_of_references(result, bench)))
      return std::string(content.substr(hash_size));
  } catch (const std::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

Cache::Cache(const Path& folder) {
  if (folder.empty()) return;
  entries_ = folder / "results";
  context_ = text_of(os::current_folder());
}

std::string Cache::result_of(const Job& job, Workbench& bench) {
  if (entries_.empty() || makes_fixes(job.task)) return encode(examine(job, bench));
  // Each combination of file, job and settings has one entry. Editing the file replaces that entry, so the
  // cache does not grow.
  const Applied applied = bench.settings_for(job.input.path);
  std::string question = context_ + encode(job) + applied.settings->fingerprint;
  // Waivers affect how placements are grouped.
  for (const Waiver& waiver : applied.waivers) question += '\n' + waiver.body;
  const Path entry = entries_ / hash_of(question);
  if (std::optional<std::string> cached = load_entry(entry, bench)) return std::move(*cached);

  const FileResult result = examine(job, bench);
  std::string encoded = encode(result);
  if (result.status != Status::audited) return encoded;
  try {
    const std::string content = os::build_id() + settings_of_references(result, bench) + encoded;
    os::make_folders(entries_);
    const os::Uninterrupted guard;
    os::StagedFile(entry, hash_of(content) + content, false).replace_target();
  } catch (const std::runtime_error&) {
    return encoded;
  }
  return encoded;
}

size_t Cache::clear() const {
  size_t removed = 0;
  for (const Path& entry : entries_of(entries_)) {
    const std::string name = text_of(entry.filename());
    const bool is_ours =
        name.starts_with(".hullcheck-") || (name.size() == hash_of("").size() &&
                                            name.find_first_not_of("0123456789abcdef") == std::string::npos);
    if (is_ours && os::remove_file(entry)) ++removed;
  }
  return removed;
}

}  // namespace hullcheck
