# Run as a script. It writes the source file OUTPUT, in which FUNCTION(name) returns the contents of the file in PATHS
# that NAMES gives that name.
set(cases "")
foreach(name path IN ZIP_LISTS NAMES PATHS)
  file(READ ${path} hex HEX)
  # A list of characters, because MSVC refuses a string of over 64 kB.
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
  string(APPEND cases "  if (name == \"${name}\") {\n    static const char text[] = {${characters}};\n    return {text, sizeof text};\n  }\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace hullcheck {\n"
  "std::string_view ${FUNCTION}(std::string_view name) {\n${cases}  return {};\n}\n}  // namespace hullcheck\n")
