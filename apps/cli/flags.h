// The flags that several commands share.
#pragma once

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "apps/cli/options.h"
#include "base/disk.h"
#include "base/errors.h"

namespace hullcheck {

using Names = std::vector<std::string>;

// Accepts only these words. Its description has the form of CLI11's own IsMember.
inline CLI::Validator one_of(const Names& names) {
  const auto check = [names](const std::string& given) -> std::string {
    if (std::ranges::count(names, given) > 0) return {};
    const std::string unknown = unknown_name("value", given, names);
    return unknown.ends_with('?') ? unknown
                                  : fmt::format("{}; expected one of {}", unknown, fmt::join(names, ", "));
  };
  return {check, fmt::format("{{{}}}", fmt::join(names, ","))};
}

// Adds groups of flags to one command.
struct Command {
  CLI::App& app;
  Options& options;

  // Adds a flag that overrides a config key. The key's meaning is the flag's help.
  void key_option(const std::string& flag, const std::string& key, const std::string& type) const {
    const auto set = [&flags = options.flags, flag, key](const std::string& text) {
      flags.push_back({key, parse_value(text), flag});
    };
    app.add_option_function<std::string>(flag, set, std::ranges::find(all_keys(), key, &Key::name)->meaning)
        ->type_name(type);
  }

  void key_list(const std::string& flag, const std::string& key, const std::string& help) const {
    const auto set = [&flags = options.flags, flag, key](const Names& names) {
      flags.push_back({key, names, flag});
    };
    app.add_option_function<Names>(flag, set, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("NAME,...");
  }

  void key_flag(const std::string& flag, const std::string& key, bool value, const std::string& help) const {
    app.add_flag_callback(
        flag,
        [&flags = options.flags, flag, key, value] {
          flags.push_back({key, value, flag});
        },
        help);
  }

  const Command& settings() const {
    path("--config", options.config, "FILE", "Use this file instead of the nearest hullcheck.toml");
    app.add_flag("--isolated", options.isolated, "Ignore every hullcheck.toml")->excludes("--config");
    const auto set = [&flags = options.flags](const Names& pairs) {
      for (const std::string& pair : pairs) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos) reject("--set {}: expected KEY=VALUE", pair);
        flags.push_back({pair.substr(0, equals), parse_value(pair.substr(equals + 1)), "--set"});
      }
    };
    app.add_option_function<Names>("--set", set, "Set any config key for this run")
        ->allow_extra_args(false)
        ->type_name("KEY=VALUE");
    key_option("--engine", "engine", "ENGINE");
    const auto set_root = [&flags = options.flags](const std::string& path) {
      if (!os::is_folder(typed_path(path))) reject("--source-root {}: no such folder", path);
      flags.push_back({"source_root", text_of(typed_path(path)), "--source-root"});
    };
    app.add_option_function<std::string>("--source-root", set_root,
                                         "A folder to search for the source files of Unreal packages")
        ->type_name("DIR");
    key_option("--oodle-library", "oodle_library", "FILE");
    key_option("--role", "role", "ROLE");
    key_flag("--one-hull-per-ucx", "one_hull_per_ucx", true,
             "Make one convex hull from all the parts of each UCX_ mesh, as Unreal's default import does");
    return *this;
  }

  const Command& jobs() const {
    app.add_option("-j,--jobs", options.jobs, "The number of worker processes (default: one for each core)")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    return *this;
  }

  const Command& workers() const {
    jobs();
    app.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
    return cache();
  }

  const Command& cache() const {
    path_option("--cache-dir", options.cache_dir, "DIR", "The folder that holds the cache")
        ->envname("HULLCHECK_CACHE_DIR");
    return *this;
  }

  const Command& inputs() const {
    path("--as", options.as, "PATH", "Use the settings and waivers that a file at this path would have");
    paths("paths", "PATH", "Files, or folders to search; - reads a list from standard input")->required();
    app.add_option("--shard", options.shard,
                   "Split the files into N parts and process only part I; join the JSON reports with `merge`")
        ->type_name("I/N");
    return settings().workers();
  }

  const Command& rules() const {
    key_list("--select", "select", "Use only these rules");
    key_list("--ignore", "ignore", "Turn off these rules");
    key_option("--fail-on", "fail_on", "SEVERITY");
    return completeness();
  }

  const Command& completeness() const {
    key_flag("--require-complete", "require_complete", true,
             "Exit with code 3 if any file was only partly checked, or not read");
    return *this;
  }

  const Command& physics() const {
    key_option("--rate", "sim.rate", "HZ");
    key_option("--speed", "sim.speed", "M/S");
    key_option("--wall", "sim.wall", "METRES");
    return *this;
  }

  // Flags for the commands that report scenario results.
  const Command& playing() const {
    path("--through", options.through, "FILE",
         "A file with the doorway or window that props must fit through, and be carried through");
    key_option("--latency", "sim.carry.latency", "SECONDS");
    app.add_flag("--replay", options.replay, "In JSON, add the poses of each scenario's worst trial");
    return physics();
  }

  const Command& fixing() const { return budget().rules().physics(); }

  const Command& budget() const {
    key_flag("--all", "fix.all", true, "Also accept the fixes that normally wait for your review");
    key_flag("--no-sim", "fix.simulate", false, "Do not simulate before and after each fix");
    key_option("--max-pieces", "fix.max_pieces", "N");
    return *this;
  }

  const Command& out() const {
    return path("--out", options.out, "DIR",
                "Write the changed files under this folder, with their side files");
  }

  // Flags that write the fixes somewhere, in addition to printing the diff.
  const Command& destinations() const {
    out().path("--plan", options.plan, "FILE", "Save the fixes as a plan for `apply`");
    app.add_flag("--write", options.write, "Change the files in place; `undo` restores them")
        ->excludes("--out");
    path("--review", options.review, "FILE.html",
         "Write a web page where you can see each fix in 3D, and accept or reject it");
    return rewriting().checkout();
  }

  // Call this after `out`, because the flag requires --out.
  const Command& rewriting() const {
    app.add_flag("--rewrite-packages", options.rewrite_packages,
                 "Experimental: write patched copies of Unreal packages, as well as the editor script")
        ->needs("--out");
    return *this;
  }

  const Command& checkout() const {
    app.add_option("--checkout-command", options.checkout_command,
                   "A command that makes a read-only file writable, such as \"p4 edit\"")
        ->type_name("COMMAND");
    return *this;
  }

  const Command& output() const {
    return path("-o,--output", options.output, "FILE", "Write the results to this file");
  }

  const Command& formats(const Names& names) const { return output().styles(names); }

  const Command& styles(const Names& names) const {
    app.add_option("--format", options.format, "How to print the results")->check(one_of(names));

    app.add_option("--color", options.color, "When to colour text; NO_COLOR is respected")
        ->check(one_of({"auto", "always", "never"}));
    return *this;
  }

  const Command& baseline() const {
    path("--baseline", options.baseline, "FILE",
         "Report only findings that are new, or worse than in this baseline");
    app.add_flag("--no-baseline", options.no_baseline, "Ignore the baseline that the config names")
        ->excludes("--baseline");
    return *this;
  }

  const Command& top() const {
    app.add_option_function<size_t>(
           "--top", [&top = options.top](size_t count) { top = count; },
           "List only the N worst files, in text or Markdown; 0 lists all (default: 15 on a terminal)")
        ->type_name("N")
        ->check(CLI::Range(0, 1'000'000).description(""));
    return *this;
  }

  const Command& reports(Names more = {}) const {
    app.add_flag("--statistics", options.statistics,
                 "Show counts by rule and folder instead of each finding");
    top();
    more.insert(more.begin(), {"text", "json", "sarif", "junit", "github", "csv", "markdown"});
    return formats(more);
  }

  CLI::Option* path_option(const std::string& flag, Path& value, const std::string& type,
                           const std::string& help) const {
    const auto set = [&value](const std::string& text) { value = typed_path(text); };
    return app.add_option_function<std::string>(flag, set, help)->type_name(type);
  }

  const Command& path(const std::string& flag, Path& value, const std::string& type,
                      const std::string& help) const {
    path_option(flag, value, type, help);
    return *this;
  }

  CLI::Option* paths(const std::string& name, const std::string& type, const std::string& help) const {
    const auto set = [&all = options.paths](const Names& texts) {
      for (const std::string& text : texts) std::ranges::move(typed_paths(text), std::back_inserter(all));
    };
    return app.add_option_function<Names>(name, set, help)->type_name(type);
  }

  const Command& folder(const std::string& help) const {
    paths("path", "PATH", help)->expected(0, 1);
    return *this;
  }
};

}  // namespace hullcheck
