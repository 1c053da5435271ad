#include "importers/uasset/editor_script.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace hullcheck::uasset {

std::string editor_script(const std::vector<std::string_view>& notes) {
  // The notes go into a Python raw string, which only apostrophes could end, so those are written as JSON
  // escapes.
  const std::string list = replaced(fmt::format("[\n{}\n]", fmt::join(notes, ",\n")), "'", "\\u0027");
  return replaced(std::string(embedded_script("editor_script.py")), "r'''[]'''", "r'''" + list + "'''");
}

}  // namespace hullcheck::uasset
