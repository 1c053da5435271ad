function(hullcheck_compile_options target)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  if(NOT MSVC)
    # No fused multiply-add, so that results do not depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
      -ffp-contract=off -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=build
      $<$<BOOL:${HULLCHECK_WERROR}>:-Werror>)
  endif()
  target_precompile_headers(${target} PRIVATE <Eigen/Geometry> <fmt/format.h> <algorithm> <filesystem> <map>
    <optional> <set> <span> <string> <vector>)
  if(NOT target STREQUAL "hullcheck_geometry")
    target_precompile_headers(${target} PRIVATE <nlohmann/json.hpp>)
  endif()
endfunction()

# Makes the library hullcheck_<folder> of the folder's sources, less its tests and its two front ends.
# The other arguments are those of target_link_libraries.
function(hullcheck_folder folder)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$|test_support\\.cpp$|/cli/|/library/")
  add_library(hullcheck_${folder} STATIC ${sources})
  hullcheck_compile_options(hullcheck_${folder})
  target_link_libraries(hullcheck_${folder} ${ARGN})
endfunction()
