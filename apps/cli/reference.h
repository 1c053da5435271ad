// The man page and the shell completions. They are made from the parser, so they cannot drift from it.
#pragma once

#include <string>
#include <vector>

namespace hullcheck {

struct FlagHelp {
  std::vector<std::string> names;  // With their dashes.
  std::string value;               // What it takes, such as "FILE"; empty for a switch.
  std::vector<std::string> choices;
  std::string help;
};

struct CommandHelp {
  std::vector<std::string> words;  // "hook", "install"; none for the program itself.
  std::string arguments;
  std::string help;
  std::vector<FlagHelp> flags;
  std::vector<std::string> next_words;  // Its subcommands, or the choices for its argument.
};

// The program first, and each command before its subcommands.
using Manual = std::vector<CommandHelp>;

std::string man_page(const Manual& manual);
std::string completions(const Manual& manual, const std::string& shell);

}  // namespace hullcheck
