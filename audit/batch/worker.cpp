#include "audit/batch/worker.h"

#include "audit/batch/codec.h"
#include "base/os.h"

namespace hullcheck {

Examiner::Examiner(const WorkerSetup& setup)
    : configuration_(setup.config),
      settings_([this](const Path& file) { return configuration_.for_path(file); }),
      cache_(setup.cache_folder),
      bench_{
          .settings_for = [this](const Path& file) { return settings_(file); },
          .checker = Checker([this](const Path& file) { return settings_(file).settings->rules.limits; })} {}

void serve_as_worker() {
  std::string setup;
  std::optional<Examiner> examiner;
  os::serve([&](std::string_view bytes) {
    const auto request = decode<Request>(bytes);
    try {
      if (!examiner || request.setup != setup) examiner.emplace(decode<WorkerSetup>(setup = request.setup));
      examiner->limit_time();
      os::limit_memory(examiner->memory_limit_mb(request.job));
      return examiner->encoded_result(request.job);
    } catch (const UsageError& error) {
      // The config was valid when the run began, so it has been edited since.
      return encode(unreadable(request.job.input, error.what()));
    }
  });
}

}  // namespace hullcheck
