#include <fmt/format.h>

#include "apps/cli/reference.h"
#include "base/text.h"
#include "base/version.h"

namespace hullcheck {
namespace {

std::string roff(const std::string& text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "`", "\\(aq");
}

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
.TP
0
Clean.
.TP
1
A finding at or above \-\-fail\-on, or a failed scenario.
.TP
2
Wrong usage or configuration.
.TP
3
A file could not be audited or written, and there is no reason for code 1.
.SH ENVIRONMENT
.TP
.B HULLCHECK_CACHE_DIR
The folder that holds the cache.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I hullcheck.toml
Settings for the assets at and below its folder.
.TP
.I ~/.cache/hullcheck
Cached results. XDG_CACHE_HOME moves it.
.TP
.I ~/.local/state/hullcheck
Undo records. XDG_STATE_HOME moves it.
.SH SEE ALSO
The manual, in share/doc/hullcheck under the installation's prefix.
)";

}  // namespace

std::string man_page(const Manual& manual) {
  std::string page = fmt::format(
      ".TH HULLCHECK 1 \"\" \"hullcheck {}\"\n.SH NAME\nhullcheck \\- find and repair faulty collision in "
      "game "
      "assets\n.SH SYNOPSIS\n.B hullcheck\n.I COMMAND\n[OPTION...] [PATH...]\n.SH DESCRIPTION\n{}\n.SH "
      "COMMANDS\n",
      version(), roff(manual.front().help));
  for (const CommandHelp& command : std::span(manual).subspan(1)) {
    page += fmt::format(".SS hullcheck {}{}\n{}.\n", fmt::join(command.words, " "), roff(command.arguments),
                        roff(command.help));
    for (const FlagHelp& flag : command.flags) {
      if (flag.names.back() == "--help") continue;
      const bool lists_choices = !flag.choices.empty() && flag.choices.size() <= 7;
      page += fmt::format(
          ".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(fmt::to_string(fmt::join(flag.names, ", "))),
          roff(lists_choices ? fmt::to_string(fmt::join(flag.choices, "|")) : flag.value), roff(flag.help));
    }
  }
  return page.append(closing_sections);
}

}  // namespace hullcheck
