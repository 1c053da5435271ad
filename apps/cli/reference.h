// The man page and the shell completions. Both are generated from the parser, so they always match it.
#pragma once

#include <string>
#include <vector>

namespace hullcheck {

struct FlagHelp {
  std::vector<std::string> names;  // Including the leading dashes.
  std::string value;               // The type of the value, such as "FILE"; empty for a switch.
  std::vector<std::string> choices;
  std::string help;
};

struct CommandHelp {
  std::vector<std::string> words;  // Such as {"hook", "install"}; empty for the program itself.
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
