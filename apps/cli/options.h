// The parsed command line, and the commands that act on it. Each command returns the exit code, or throws
// UsageError.
#pragma once

#include "apps/cli/arguments.h"
#include "audit/batch/batch.h"
#include "audit/results/plan.h"
#include "reports/terminal.h"

namespace hullcheck {

struct Options {
  std::vector<Path> paths;
  std::string name;  // The name of a rule, a shell or a body.

  Path config;
  bool isolated = false;
  Path as;
  Assignments flags;  // The flags that override config keys.

  size_t jobs = 0;  // 0 for every core.
  bool no_cache = false;
  Path cache_dir;
  std::string shard;

  std::string format = "text";
  std::string color = "auto";
  Path output;
  std::optional<size_t> top;  // How many files to list; 0 for all.
  bool statistics = false;
  bool timeline = false;
  bool replay = false;
  Path through;
  std::string symptom;
  bool geometry = false;
  Path baseline;
  bool no_baseline = false;
  Path write_baseline;

  bool write = false;
  bool rewrite_packages = false;
  bool replace = false;
  Path source;  // For `import`, whose destination is `out`.
  Path out;
  Path plan;
  Path review;
  std::string checkout_command;
  Path depfile;

  uint16_t port = 0;  // 0 for the default port.
  bool no_browser = false;
};

int run_task(Task task, const Options& options, Generation generation = Generation::none);
int run_generate(const Options& options);
int ask_why(const Options& options);
int merge_reports(const Options& options);
int undo_last_write(const Options& options);
int explain_rules(const Options& options);
int write_starter_config(const Options& options);
int show_config(const Options& options);
int clear_cache(const Options& options);
int serve_review(const Options& options);
int watch(const Options& options);
int import_file(const Options& options);
int add_hook(const Options& options);
int remove_hook(const Options& options);
int run_hook(const Options& options);

// Shared by the commands.
Palette palette_for(const Options& options);
size_t worker_count(const Options& options);
Path cache_folder(const Options& options);
void check_outputs(const Options& options);  // Throws UsageError if a report could overwrite an asset.
ConfigChoice config_choice(const Options& options, Assignments without_config = {});
BaselineChoice baseline_choice(const Options& options);
Json flag_settings(const Options& options);
Batch batch_for(const Job& model, const std::vector<Input>& inputs, Configuration& configuration,
                const Options& options);
Batch batch_from_plan(const Plan& plan, Options options);
Run run_on_inputs(const Job& model, const Options& options);
int report(const Run& run, const Options& options);
void emit(const std::string& text, const Options& options);  // To --output, or to standard output.

}  // namespace hullcheck
