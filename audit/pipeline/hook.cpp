#include "audit/pipeline/hook.h"

#include "audit/os.h"
#include "audit/stored_json.h"
#include "importers/text.h"

namespace hullcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hook_name = "pre-commit";
constexpr std::string_view first_line = "#!/bin/sh\n";
constexpr std::string_view block_start = "# hullcheck: begin";
constexpr std::string_view block_end = "# hullcheck: end\n";

std::string shell_word(const std::string& text) { return fmt::format("'{}'", replaced(text, "'", "'\\''")); }

// Hooks often act on their own name, their neighbours, or a path up from their folder. So an earlier hook
// keeps its name, in a folder beside the real one, among links to its old neighbours.
Path kept_folder(const Path& hooks_folder) {
  return (hooks_folder / "").parent_path().concat(".before-hullcheck");
}

std::string block(const Path& hooks_folder, const Path& program, const std::vector<std::string>& flags) {
  std::string command = "hook run";
  for (const std::string& flag : flags) command.append(" ").append(shell_word(flag));
  return fmt::format(R"sh({} (`hullcheck hook uninstall` removes these lines)
earlier="$(dirname "$0")"/../{}/{}
if [ -x "$earlier" ]; then "$earlier" "$@" || exit; fi
program={}
[ -x "$program" ] || program=$(command -v hullcheck) || {{
  echo "pre-commit: hullcheck was not found. Install it, or commit with --no-verify." >&2
  exit 1
}}
"$program" {} || exit
{})sh",
                     block_start, shell_word(kept_folder(hooks_folder).filename().string()), hook_name,
                     shell_word(program.string()), command, block_end);
}

// The hook with something else in the place of our block; nothing if it has no such block.
std::optional<std::string> with_block_replaced(const Path& hook, const std::string& replacement) {
  if (!is_regular_file(hook)) return std::nullopt;
  std::string text = naming_file(hook, [&] { return read_file(hook); });
  const size_t start = text.find(block_start);
  const size_t end = text.find(block_end, start);
  if (end == std::string::npos) return std::nullopt;
  return text.replace(start, end + block_end.size() - start, replacement);
}

bool is_there(const Path& path) { return exists(symlink_status(path)); }

void move_aside(const Path& hook) {
  const Path kept = kept_folder(hook.parent_path());
  if (is_there(kept / hook_name))
    reject("there is already a kept hook, {}; join it with {} by hand", (kept / hook_name).string(),
           hook.string());
  create_directories(kept);
  for (const fs::directory_entry& entry : fs::directory_iterator(hook.parent_path())) {
    const Path link = kept / entry.path().filename();
    if (entry.path() != hook && entry.path().extension() != ".sample" && !is_there(link))
      create_symlink(entry.path().lexically_relative(kept), link);
  }
  rename(hook, kept / hook_name);
}

void move_back(const Path& hook) {
  const Path kept = kept_folder(hook.parent_path());
  rename(kept / hook_name, hook);
  for (const fs::directory_entry& entry : fs::directory_iterator(kept)) {
    if (entry.is_symlink()) remove(entry.path());
  }
  if (is_empty(kept)) remove(kept);
}

}  // namespace

std::string install_hook(const Path& hooks_folder, const Path& program,
                         const std::vector<std::string>& flags) {
  create_directories(hooks_folder);
  const Path hook = canonical(hooks_folder) / hook_name;
  const std::string ours = block(hook.parent_path(), program, flags);
  const std::optional<std::string> updated = with_block_replaced(hook, ours);
  const bool keeps_one = !updated && is_there(hook);
  const os::Uninterrupted guard;
  if (keeps_one) move_aside(hook);
  try {
    os::write_file(hook, updated.value_or(fmt::format("{}{}", first_line, ours)));
  } catch (const std::system_error&) {
    if (keeps_one) move_back(hook);
    throw;
  }
  permissions(hook, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
              fs::perm_options::add);
  const std::string done = fmt::format("{} {}.", updated ? "Updated" : "Installed", proximate(hook).string());
  return !keeps_one ? done
                    : fmt::format("{} The hook that was there still runs first, from {}.", done,
                                  proximate(kept_folder(hook.parent_path())).string());
}

std::string uninstall_hook(const Path& hooks_folder) {
  const Path hook = weakly_canonical(hooks_folder) / hook_name;
  const std::string shown = proximate(hook).string();
  const std::optional<std::string> rest = with_block_replaced(hook, "");
  if (!rest) reject("hullcheck's hook is not installed in {}", shown);
  const bool kept_one = is_there(kept_folder(hook.parent_path()) / hook_name);
  if (*rest != first_line && kept_one)
    reject("{} has lines of your own, and also runs an earlier hook; edit it by hand", shown);
  if (*rest != first_line) {
    os::write_file(hook, *rest);
  } else if (kept_one) {
    move_back(hook);
  } else {
    remove(hook);
  }
  return fmt::format("Removed hullcheck from {}.", shown);
}

}  // namespace hullcheck
