#[[
hullcheck_import(<target> DESTINATION <folder> SOURCES <file>... [BASE <folder>] [OPTIONS <flag>...])

Adds <target> to the default build. It runs `hullcheck import` on each source. The output's path relative to
DESTINATION is the source's path relative to BASE. An asset is imported again only when it, a side file, its config
or hullcheck changes.

SOURCES and BASE are relative to the current source folder, which is BASE's default. DESTINATION is relative to
the current binary folder. OPTIONS go to `hullcheck import`.
#]]
cmake_policy(VERSION 3.21)

# A depfile cannot name a file that does not exist yet, so CMake itself watches for a new hullcheck.toml.
function(_hullcheck_nearest_config file result)
  set(config "")
  cmake_path(GET file PARENT_PATH folder)
  while(NOT config AND NOT folder STREQUAL file)
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
    file(GLOB config CONFIGURE_DEPENDS "${pattern}/hullcheck.toml")
    set(file "${folder}")
    cmake_path(GET file PARENT_PATH folder)
  endwhile()
  set(${result} "${config}" PARENT_SCOPE)
endfunction()

function(hullcheck_import target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION;BASE" "SOURCES;OPTIONS")
  if(NOT DEFINED arg_DESTINATION OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: hullcheck_import(<target> DESTINATION <folder> SOURCES <file>... [BASE <folder>] [OPTIONS <flag>...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_DESTINATION BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(base "${CMAKE_CURRENT_SOURCE_DIR}")
  if(DEFINED arg_BASE)
    cmake_path(ABSOLUTE_PATH arg_BASE NORMALIZE OUTPUT_VARIABLE base)
  endif()

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(IS_PREFIX base "${source}" NORMALIZE is_under_base)
    if(NOT is_under_base)
      message(FATAL_ERROR "hullcheck_import: ${source} is not under ${base}; give a BASE that holds it")
    endif()
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
    cmake_path(APPEND arg_DESTINATION "${name}" OUTPUT_VARIABLE output)
    _hullcheck_nearest_config("${source}" config)
    string(MD5 id "${output}")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${id}.d")
    add_custom_command(OUTPUT "${output}" DEPFILE "${depfile}" DEPENDS "${source}" ${config} hullcheck::program
      COMMAND hullcheck::program import "${source}" "${output}" --depfile "${depfile}" ${arg_OPTIONS}
      COMMENT "Importing ${name}" VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
