# Run as a script: writes OUTPUT, a source file that defines embedded_file() over NAMES and PATHS.
set(cases "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND cases "  if (name == \"${name}\") return \"${escaped}\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace hullcheck {\n"
  "std::string_view embedded_file(std::string_view name) {\n${cases}  return {};\n}\n}  // namespace hullcheck\n")
