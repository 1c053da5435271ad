#include <fmt/format.h>

#include "apps/cli/reference.h"
#include "base/text.h"

namespace hullcheck {
namespace {

// The part of the script that bash and zsh share. It sets $choices and $flags from $command and $previous.
std::string choice_table(const Manual& manual) {
  std::string cases;
  for (auto command = manual.rbegin(); command != manual.rend(); ++command) {
    std::vector<std::string> flags;
    std::string values;
    for (const FlagHelp& flag : command->flags) {
      flags.push_back(flag.names.back());
      if (!flag.choices.empty())
        values +=
            fmt::format("        {}) choices='{}' ;;\n", flag.names.back(), fmt::join(flag.choices, " "));
    }
    if (!command->next_words.empty()) {
      values +=
          fmt::format("        {}) choices='{}' ;;\n", command->words.empty() ? "*" : command->words.back(),
                      fmt::join(command->next_words, " "));
    }
    cases += fmt::format("    '{}'*)\n      flags='{}'\n      case $previous in\n{}      esac ;;\n",
                         fmt::join(command->words, " "), fmt::join(flags, " "), values);
  }
  return fmt::format("  local flags='' choices=''\n  case $command in\n{}  esac\n", cases);
}

std::string for_bash(const Manual& manual) {
  return fmt::format(R"(_hullcheck() {{
  local word=$2 previous=$3 command="${{COMP_WORDS[*]:1:COMP_CWORD-1}}"
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
{}  [[ $word == -* ]] && choices=$flags
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _hullcheck hullcheck
)",
                     choice_table(manual));
}

std::string for_zsh(const Manual& manual) {
  return fmt::format(R"(#compdef hullcheck
_hullcheck() {{
  local previous=$words[CURRENT-1] command="${{words[2,CURRENT-1]}}"
{}  [[ $PREFIX == -* ]] && choices=$flags
  if [[ -n $choices ]]; then compadd -- ${{=choices}}; else _files; fi
}}
_hullcheck "$@"
)",
                     choice_table(manual));
}

std::string for_fish(const Manual& manual) {
  const auto quoted = [](const std::string& text) {
    return fmt::format("'{}'", replaced(replaced(text, "\\", "\\\\"), "'", "\\'"));
  };
  std::string script;
  for (const CommandHelp& command : manual) {
    std::string start = "complete -c hullcheck";
    for (const std::string& word : command.words)
      start += fmt::format(" -n '__fish_seen_subcommand_from {}'", word);
    if (command.words.empty()) start += " -n __fish_use_subcommand";
    if (!command.next_words.empty()) {
      script += fmt::format("{0} -n 'not __fish_seen_subcommand_from {1}' -f -a '{1}'\n", start,
                            fmt::join(command.next_words, " "));
    }
    for (const FlagHelp& flag : command.flags) {
      const std::string value = !flag.choices.empty()
                                    ? fmt::format(" -x -a '{}'", fmt::join(flag.choices, " "))
                                : flag.value.empty() ? ""
                                                     : " -r";
      script +=
          fmt::format("{} -l {}{} -d {}\n", start, flag.names.back().substr(2), value, quoted(flag.help));
    }
  }
  return script;
}

}  // namespace

std::string completions(const Manual& manual, const std::string& shell) {
  return shell == "bash" ? for_bash(manual) : shell == "zsh" ? for_zsh(manual) : for_fish(manual);
}

}  // namespace hullcheck
