#include "audit/batch/shards.h"

#include <fmt/ranges.h>

#include "audit/batch/codec.h"
#include "audit/results/baseline.h"
#include "audit/results/judge.h"
#include "base/base64.h"
#include "base/hash.h"
#include "base/stored_json.h"
#include "base/version.h"
#include "geometry/units.h"

namespace hullcheck {
namespace {

Run read_shard(const Path& path) {
  return naming_file(path, [&] {
    const Json report = parse_json(read_stored(path));
    const Json& shard = member(report, "shard");
    if (shard.is_null()) refuse("it is not a shard; make each with --shard I/N --format json");
    if (shard.at("hullcheck") != version())
      refuse("it is from hullcheck {}, and this is {}", shard["hullcheck"].dump(), version());
    const std::string bytes = from_base64(shard.at("results").get<std::string>());
    if (shard.at("checksum") != hash_of(bytes)) refuse("it is damaged");
    return decode<Run>(bytes);
  });
}

}  // namespace

Json shard_json(const Run& run) {
  const std::string bytes = encode(run);
  return {{"index", run.shard.index},
          {"count", run.shard.count},
          {"hullcheck", version()},
          {"checksum", hash_of(bytes)},
          {"results", to_base64(bytes)}};
}

Run merge_shards(const std::vector<Path>& paths) {
  std::map<size_t, Run> shards;
  for (const Path& path : paths) {
    Run run = read_shard(path);
    if (!shards.empty() && run.shard.fingerprint != shards.begin()->second.shard.fingerprint) {
      reject("{} and {} do not match: their files, settings, command or shard count differ", paths.front(),
             path);
    }
    if (shards.contains(run.shard.index))
      reject("{}: shard {}/{} is given twice", path, run.shard.index, run.shard.count);
    shards[run.shard.index] = std::move(run);
  }
  const Run& first = shards.begin()->second;
  std::vector<size_t> missing;
  for (size_t index = 1; index <= first.shard.count; ++index) {
    if (!shards.contains(index)) missing.push_back(index);
  }
  if (!missing.empty())
    reject("missing {} of {}: {}", count_of(missing.size(), "shard"), first.shard.count,
           fmt::join(missing, ", "));

  Run merged{.task = first.task, .waivers = first.waivers, .coverage = first.coverage};
  for (size_t turn = 0; turn < first.files.size(); ++turn) {
    for (auto& [index, shard] : shards) {
      if (turn < shard.files.size()) merged.files.push_back(std::move(shard.files[turn]));
    }
  }
  for (const auto& [index, shard] : shards) {
    for (size_t i = 0; i < std::min(shard.waivers.size(), merged.waivers.size()); ++i)
      merged.waivers[i].used |= shard.waivers[i].used;
  }
  settle_heirs(merged.files);
  relate_files(merged);
  return merged;
}

}  // namespace hullcheck
