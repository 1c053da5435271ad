#include "importers/shelf.h"

#include "base/os.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

// Holds a few hundred props, and is small compared with a worker's memory limit.
constexpr size_t heaviest_shelf = 128 * megabyte;

// By file name in lower case, or by id.
std::multimap<std::string, Path> files_under(const Path& folder, bool by_id) {
  std::set<std::pair<std::string, Path>> sorted;
  for (const Path& path : files_below(folder, by_id ? HiddenNames::left_out : HiddenNames::listed)) {
    if (!by_id) {
      if (is_asset_path(path)) sorted.emplace(lower_case(text_of(path.filename())), path);
    } else if (std::optional<FileId> declared = id_declared_in(path)) {
      sorted.emplace(lower_case(declared->id), declared->file.lexically_normal());
    }
  }
  return {sorted.begin(), sorted.end()};
}

}  // namespace

const Reading* Shelf::find(const ReadingKey& key) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  const auto has_changed = [](const auto& source) {
    return os::stamp_of(source.first) != source.second.stamp;
  };
  if (std::ranges::any_of(found->second->reading.sources, has_changed)) {
    drop(found->second);
    return nullptr;
  }
  by_use_.splice(by_use_.begin(), by_use_, found->second);
  return &by_use_.front().reading;
}

void Shelf::keep(const ReadingKey& key, const Reading& reading, size_t weight) {
  const bool is_on_disk = std::ranges::none_of(reading.sources, [](const auto& source) {
    return source.second.stamp.empty() || source.second.pending;
  });
  // A reading that depends on a search is not kept, because the search would have to be repeated anyway.
  if (!is_on_disk || reading.rests_on_a_search || weight > heaviest_shelf || by_key_.contains(key)) return;
  by_use_.push_front({key, reading, weight});
  by_key_.emplace(key, by_use_.begin());
  weight_ += weight;
  while (weight_ > heaviest_shelf) drop(std::prev(by_use_.end()));
}

void Shelf::drop(std::list<Entry>::iterator entry) {
  weight_ -= entry->weight;
  by_key_.erase(entry->key);
  by_use_.erase(entry);
}

std::vector<Path> Shelf::search(const Search& search) {
  const auto [entry, is_new] = listings_.try_emplace({search.folder, search.by_id});
  std::multimap<std::string, Path>& listing = entry->second;
  if (is_new) listing = files_under(search.folder, search.by_id);
  std::vector<Path> found;
  const auto [first, last] = search.name.empty() ? std::pair(listing.begin(), listing.end())
                                                 : listing.equal_range(lower_case(search.name));
  for (auto each = first; each != last; ++each) found.push_back(each->second);
  return found;
}

}  // namespace hullcheck
