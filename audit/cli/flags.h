// The flags that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "audit/cli/options.h"
#include "audit/usage_error.h"

namespace hullcheck {

using Names = std::vector<std::string>;

// Adds groups of flags to one command.
struct Command {
  CLI::App& app;
  Options& options;

  // A flag that stands for a config key, and wins over it.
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
    app.add_option("--config", options.config, "Use this file instead of the nearest hullcheck.toml")
        ->type_name("FILE");
    app.add_flag("--isolated", options.isolated, "Use no hullcheck.toml")->excludes("--config");
    const auto set = [&flags = options.flags](const Names& pairs) {
      for (const std::string& pair : pairs) {
        const size_t equals = pair.find('=');
        if (equals == std::string::npos) reject("--set {}: expected KEY=VALUE", pair);
        flags.push_back({pair.substr(0, equals), parse_value(pair.substr(equals + 1)), "--set"});
      }
    };
    app.add_option_function<Names>("--set", set, "Give any config key a value")
        ->allow_extra_args(false)
        ->type_name("KEY=VALUE");
    key_option("--engine", "engine", "ENGINE");
    const auto set_root = [&flags = options.flags](const std::string& path) {
      flags.push_back({"source_root", path, "--source-root"});
    };
    app.add_option_function<std::string>("--source-root", set_root,
                                         "A folder to search for the source files of Unreal packages")
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR");
    key_option("--role", "role", "ROLE");
    key_flag("--one-hull-per-ucx", "one_hull_per_ucx", true,
             "Fuse each UCX_ node's islands, as Unreal's default import does");
    return *this;
  }

  const Command& jobs() const {
    app.add_option("-j,--jobs", options.jobs, "Worker processes (default: one for each core)")
        ->check(CLI::Range(1, 1024).description(""));
    return *this;
  }

  const Command& workers() const {
    jobs();
    app.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
    return cache();
  }

  const Command& cache() const {
    app.add_option("--cache-dir", options.cache_dir, "Where the cache is")
        ->envname("HULLCHECK_CACHE_DIR")
        ->type_name("DIR");
    return *this;
  }

  const Command& inputs() const {
    text("--as", options.as, "PATH", "Use the settings and waivers that a file at this path would have");
    app.add_option("paths", options.paths, "Files, or folders to search; - reads a list from standard input")
        ->required()
        ->type_name("PATH");
    app.add_option("--shard", options.shard, "Do the Ith of N parts; join their JSON reports with `merge`")
        ->type_name("I/N");
    return settings().workers();
  }

  const Command& rules() const {
    key_list("--select", "select", "Use only these rules");
    key_list("--ignore", "ignore", "Leave out these rules");
    key_option("--fail-on", "fail_on", "SEVERITY");
    return *this;
  }

  const Command& physics() const {
    key_option("--rate", "sim.rate", "HZ");
    key_option("--speed", "sim.speed", "M/S");
    key_option("--wall", "sim.wall", "METRES");
    return *this;
  }

  const Command& fixing() const {
    key_flag("--all", "fix.all", true, "Also accept the fixes that would wait for review");
    key_flag("--no-sim", "fix.simulate", false, "Do not simulate before and after each fix");
    key_option("--max-pieces", "fix.max_pieces", "N");
    return rules().physics();
  }

  const Command& checkout() const {
    app.add_option("--checkout-command", options.checkout_command,
                   "Run on each read-only file to make it writable, such as \"p4 edit\"")
        ->type_name("COMMAND");
    return *this;
  }

  const Command& output() const {
    return text("-o,--output", options.output, "FILE", "Write the results to this file");
  }

  const Command& formats(const Names& names) const { return output().styles(names); }

  const Command& styles(const Names& names) const {
    app.add_option("--format", options.format, "How to print the results")->check(CLI::IsMember(names));

    app.add_option("--color", options.color, "When to colour text; NO_COLOR is respected")
        ->check(CLI::IsMember({"auto", "always", "never"}));
    return *this;
  }

  const Command& baseline() const {
    return text("--baseline", options.baseline, "FILE",
                "Report only findings that are new or worse than these");
  }

  const Command& reports(Names more = {}) const {
    app.add_flag("--statistics", options.statistics,
                 "Show counts by rule and folder instead of each finding");
    more.insert(more.begin(), {"text", "json", "sarif", "junit", "github", "csv"});
    return formats(more);
  }

  const Command& text(const std::string& flag, std::string& value, const std::string& type,
                      const std::string& help) const {
    app.add_option(flag, value, help)->type_name(type);
    return *this;
  }

  const Command& folder(const std::string& help) const {
    app.add_option("path", options.paths, help)->expected(0, 1)->type_name("PATH");
    return *this;
  }
};

}  // namespace hullcheck
