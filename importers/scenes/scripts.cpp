#include "importers/scenes/scripts.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"

namespace hullcheck::scenes {
namespace {

// Both languages are conventionally indented, so a function ends at the first line that is indented no deeper
// than its heading. In C#, that line may be the opening brace.
std::string_view function_at(std::string_view source, size_t heading) {
  const size_t line = source.rfind('\n', heading) + 1;
  const size_t indent = source.find_first_not_of(" \t", line) - line;
  size_t end = source.find('\n', heading);
  for (; end != std::string_view::npos; end = source.find('\n', end + 1)) {
    const size_t first = source.find_first_not_of(" \t", end + 1);
    if (first == std::string_view::npos) return source.substr(heading);
    if (first - end - 1 <= indent && std::string_view("\r\n{#").find(source[first]) == std::string_view::npos)
      break;
  }
  return source.substr(heading, end - heading);
}

bool changes_physics(std::string_view function) {
  // In lower case and without spaces or underscores, GDScript's and C#'s names for these are the same.
  constexpr std::array<std::string_view, 12> changes{
      "setcollisionlayer", "setcollisionmask", "addcollisionexception", "collisionlayer=",
      "collisionmask=",    "freeze=true",      "ignorecollision(",      "ignorelayercollision(",
      ".layer=",           "iskinematic=true", "istrigger=true",        "detectcollisions=false"};
  std::string text = lower_case(function);
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '_'; });
  // Saving the layers in a variable such as `old_collision_mask`, or comparing them, changes nothing.
  text = replaced(replaced(replaced(text, "layer=collisionlayer", ""), "mask=collisionmask", ""), "==", "?");
  return std::ranges::any_of(changes,
                             [&](std::string_view each) { return text.find(each) != std::string::npos; });
}

}  // namespace

bool changes_physics_at_start(std::string_view source) {
  constexpr std::array<std::string_view, 6> headings{"func _ready(", "func _enter_tree(", "void _Ready(",
                                                     "void Awake(",  "void OnEnable(",    "void Start("};
  return std::ranges::any_of(headings, [&](std::string_view heading) {
    const size_t at = source.find(heading);
    return at != std::string_view::npos && changes_physics(function_at(source, at));
  });
}

}  // namespace hullcheck::scenes
