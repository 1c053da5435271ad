// On Windows the program may also be opened from Explorer, or have folders and files dropped on it.
#include "apps/cli/commands.h"
#include "apps/cli/options.h"
#include "base/hash.h"
#include "base/os.h"
#include "base/windows/desktop.h"
#include "reports/reports.h"
#include "reports/review/page.h"

namespace hullcheck {
namespace {

// Explorer gives each dropped path as an argument, and no command.
bool is_a_drop(const std::vector<std::string>& arguments) {
  return !arguments.empty() && std::ranges::all_of(arguments, [](const std::string& text) {
    return os::exists(typed_path(text));
  }) && !is_command(arguments.front());
}

int audit_dropped(const std::vector<std::string>& arguments) {
  Options options;
  for (const std::string& text : arguments) options.paths.push_back(absolute_normal(typed_path(text)));
  // The page goes in the cache folder, so that nobody commits it by accident. Dropping the same paths again
  // replaces it.
  const std::string name = hash_of(fmt::format("{}", fmt::join(options.paths, "\n"))).substr(0, 8);
  const Path page = absolute_normal(os::cache_folder() / "pages" / fmt::format("review-{}.html", name));
  // Work from the folder that contains the first dropped path, so that the page shows short, familiar paths.
  const Path start = (options.paths.front() / "").parent_path().parent_path();
  os::set_current_folder(start);
  for (Path& path : options.paths) path = path.lexically_proximate(start);

  const Run run = run_on_inputs({.task = Task::audit, .draw = true}, options);
  os::write_file(page, review_page(run, {}));
  emit(fmt::format("{}\nThe review page is {}\n", statistics_text(run, palette_for(options)),
                   printable(native_text_of(page))),
       options);
  if (!os::open_for_the_user(page)) reject("no browser could be started; open the page in one yourself");
  return exit_code(run);
}

}  // namespace
}  // namespace hullcheck

int main(int argc, char** argv) {
  using namespace hullcheck;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (is_a_drop(arguments)) {
    const int code = run_as_the_program([&] { return audit_dropped(arguments); });
    if (code == exit_usage) os::keep_the_window_open();
    return code;
  }
  const int code = run_command_line(argc, argv);
  if (arguments.empty()) {
    os::write_text(stderr,
                   "\nTo audit a folder and see the result in your browser, drop it on hullcheck.exe.\n");
    os::keep_the_window_open();
  }
  return code;
}
