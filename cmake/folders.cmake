function(hullcheck_compile_options target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj /permissive- /Zc:preprocessor /fp:precise)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  else()
    # No fused multiply-add, so that results do not depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
      -ffp-contract=off -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=build
      $<$<BOOL:${HULLCHECK_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # GCC 13 wrongly warns that a member which is looked up by a temporary key refers into that key.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
  endif()
endfunction()

function(hullcheck_program_options target)
  if(WIN32)
    target_sources(${target} PRIVATE apps/cli/windows/hullcheck.rc)
    # The nesting limits assume a stack as large as Linux's. MSVC must not add its own manifest.
    target_link_options(${target} PRIVATE
      "$<IF:$<BOOL:${MSVC}>,/STACK:8388608;/MANIFEST:NO,-Wl$<COMMA>--stack$<COMMA>8388608$<COMMA>--insert-timestamp>")
  endif()
endfunction()

# The folder's sources, without its tests and the subfolders for other systems.
function(hullcheck_sources result folder)
  if(WIN32)
    set(other_systems "posix|linux|macos")
  elseif(APPLE)
    set(other_systems "windows|linux")
  else()
    set(other_systems "windows|macos")
  endif()
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$|test_support\\.cpp$|/(${other_systems})/")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Compiles the files of each subfolder as one unity build. Parsing and instantiating Eigen, ranges and fmt takes several
# times as long as compiling a small file, and is then done once for the whole subfolder.
function(hullcheck_join_sources target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" unit)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Makes the library hullcheck_<name> of the folder's sources.
# The other arguments are those of target_link_libraries.
function(hullcheck_folder folder)
  cmake_path(GET folder FILENAME name)
  hullcheck_sources(sources ${folder})
  add_library(hullcheck_${name} STATIC ${sources})
  hullcheck_compile_options(hullcheck_${name})
  hullcheck_join_sources(hullcheck_${name})
  target_link_libraries(hullcheck_${name} ${ARGN})
endfunction()

# Gives the target a C++ function that returns the content of each of these files by its name.
function(hullcheck_embed target function names paths)
  set(source ${PROJECT_BINARY_DIR}/${function}/embedded.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${paths} cmake/embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DNAMES=${names}" "-DPATHS=${paths}" -DOUTPUT=${source}
      -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
