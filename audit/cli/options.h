// The command line, once parsed, and the commands that act on it. Each returns the exit code, or throws
// UsageError.
#pragma once

#include "audit/batch/batch.h"
#include "audit/reports/terminal.h"

namespace hullcheck {

struct Options {
  std::vector<std::string> paths;
  std::string name;  // Of a rule or a shell.

  std::string config;
  bool isolated = false;
  std::string as;
  Assignments flags;  // Those that stand for config keys.

  size_t jobs = 0;  // 0 for every core.
  bool no_cache = false;
  std::string cache_dir;
  std::string shard;

  std::string format = "text";
  std::string color = "auto";
  std::string output;
  bool statistics = false;
  bool timeline = false;
  bool geometry = false;
  std::string baseline;
  std::string write_baseline;

  bool write = false;
  std::string source;  // For `import`, whose destination is `out`.
  std::string out;
  std::string plan;
  std::string review;
  std::string checkout_command;
  std::string depfile;
};

int run_task(Task task, const Options& options);
int merge_reports(const Options& options);
int undo_last_write(const Options& options);
int explain_rules(const Options& options);
int write_starter_config(const Options& options);
int show_config(const Options& options);
int clear_cache(const Options& options);
int watch(const Options& options);
int import_file(const Options& options);
int add_hook(const Options& options);
int remove_hook(const Options& options);
int run_hook(const Options& options);

// Shared by the commands.
Palette palette_for(const Options& options);
Path cache_folder(const Options& options);
void check_outputs(const Options& options);  // A report must never take an asset's place.
ConfigChoice config_choice(const Options& options, Assignments without_config = {});
Json flag_settings(const Options& options);
Batch batch_for(const Job& model, const std::vector<Input>& inputs, Configuration& configuration,
                const Options& options);
int report(const Run& run, const Options& options);
void emit(const std::string& text, const Options& options);  // To --output, or to standard output.

}  // namespace hullcheck
