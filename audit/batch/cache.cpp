#include "audit/batch/cache.h"

#include "audit/batch/codec.h"
#include "audit/hash.h"
#include "audit/os.h"

namespace hullcheck {
namespace {

// An entry is its checksum, then the build's id and the result.
std::optional<std::string> load_entry(const Path& entry, const std::string& build) {
  std::error_code error;
  if (!exists(entry, error)) return std::nullopt;
  try {
    const std::string bytes = read_file(entry);
    const size_t checksum_size = hash_of("").size();
    const std::string_view content = std::string_view(bytes).substr(checksum_size);
    if (!bytes.starts_with(hash_of(content)) || !content.starts_with(build)) return std::nullopt;
    const std::string_view encoded = content.substr(build.size());
    const auto is_unchanged = [](const SourceHash& source) {
      return hash_of_file(source.path) == source.hash;
    };
    if (std::ranges::all_of(decode_result(encoded).sources, is_unchanged)) return std::string(encoded);
  } catch (const std::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Cache::Cache(const Path& folder) {
  if (folder.empty()) return;
  entries_ = folder / "results";
  context_ = std::filesystem::current_path().string();
}

std::string Cache::result_of(const Job& job) const {
  // Any file under a source root could become a package's source, and no entry can list them all.
  const bool searches = !job.settings->import.source_root.empty() && job.input.path.extension() != ".fbx";
  if (entries_.empty() || makes_fixes(job.task) || searches) return encode(examine(job));
  // One entry for a file and a question, replaced when the file changes, so the cache does not grow with
  // edits.
  const Path entry =
      entries_ / hash_of(fmt::format("{}\n{}\n{}\n{} {} {} {}", context_, job.input.path.string(),
                                     job.input.root.string(), static_cast<int>(job.task), job.timeline,
                                     job.draw, job.settings->fingerprint));
  const std::string& build = os::build_id();
  if (std::optional<std::string> cached = load_entry(entry, build)) return std::move(*cached);

  const FileResult result = examine(job);
  std::string encoded = encode(result);
  if (result.status != Status::audited) return encoded;
  try {
    std::filesystem::create_directories(entries_);
    const os::Uninterrupted guard;
    os::StagedFile(entry, hash_of(build + encoded) + build + encoded, false).commit();
  } catch (const std::system_error&) {
    return encoded;
  }
  return encoded;
}

size_t Cache::clear() const {
  size_t removed = 0;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(entries_, error)) {
    const std::string name = entry.path().filename().string();
    const bool is_ours =
        name.starts_with(".hullcheck-") || (name.size() == hash_of("").size() &&
                                            name.find_first_not_of("0123456789abcdef") == std::string::npos);
    if (is_ours && std::filesystem::remove(entry.path(), error)) ++removed;
  }
  return removed;
}

}  // namespace hullcheck
