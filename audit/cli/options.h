// The command line, once parsed.
#pragma once

#include <string>
#include <vector>

namespace hullcheck {

struct Options {
  std::string command;
  std::vector<std::string> paths;
  std::string format = "text";
  std::string color = "auto";
  std::string fail_on = "error";
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  bool one_hull_per_ucx = false;
  std::string rule;

  bool timeline = false;
  bool no_sim = false;
  std::vector<std::string> scenarios;

  bool write = false;
  std::string out;
  std::string plan;
  std::string checkout_command;
  bool all = false;
  size_t max_pieces = 8;
};

// Returns the exit code. Throws UsageError.
int run_command(const Options& options);

}  // namespace hullcheck
