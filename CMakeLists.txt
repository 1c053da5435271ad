cmake_minimum_required(VERSION 3.21)
project(hullcheck VERSION 0.2.0 DESCRIPTION "Finds, repairs and proves collision in game assets" LANGUAGES C CXX)

option(HULLCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(HULLCHECK_TOOLS "Offer the benchmarks and fuzzers as targets" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# The folders' code also goes into the shared library, which shows only its public header.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(cmake/dependencies.cmake)
include(cmake/folders.cmake)

# Each folder uses only those before it.
hullcheck_folder(geometry PUBLIC Eigen3::Eigen fmt::fmt PRIVATE CGAL::CGAL meshoptimizer::meshoptimizer)
# The grids' and meshes' loops repay -O3, and do not need the -frounding-math that CGAL brings.
if(NOT MSVC)
  set_source_files_properties(geometry/bit_grid.cpp geometry/burial.cpp geometry/free_space.cpp geometry/hull_shortcuts.cpp geometry/mesh.cpp
    PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-rounding-math;-fno-math-errno" SKIP_PRECOMPILE_HEADERS ON)
endif()
hullcheck_folder(importers PUBLIC hullcheck_geometry nlohmann_json::nlohmann_json PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer PkgConfig::md tinyxml2::tinyxml2 ZLIB::ZLIB)
hullcheck_folder(rules PUBLIC hullcheck_importers)
hullcheck_folder(fixers PUBLIC hullcheck_rules)
hullcheck_folder(runtime PUBLIC hullcheck_importers PRIVATE PkgConfig::bullet)
hullcheck_folder(audit PUBLIC hullcheck_fixers hullcheck_runtime PRIVATE cereal::cereal PkgConfig::xxhash tinyxml2::tinyxml2 tomlplusplus::tomlplusplus)

include(cmake/review_page.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS audit/cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "_test\\.cpp$")
add_executable(hullcheck ${cli_sources})
hullcheck_compile_options(hullcheck)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(hullcheck PRIVATE LINKER:--build-id) # The cache is keyed on it.
endif()
target_link_libraries(hullcheck PRIVATE hullcheck_audit CLI11::CLI11)
set_property(SOURCE audit/version.cpp PROPERTY COMPILE_DEFINITIONS HULLCHECK_VERSION="${PROJECT_VERSION}")
set_property(SOURCE audit/version.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)

add_library(hullcheck_library SHARED audit/library/library.cpp)
hullcheck_compile_options(hullcheck_library)
target_include_directories(hullcheck_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/audit/library>)
target_compile_features(hullcheck_library INTERFACE cxx_std_17)
target_link_libraries(hullcheck_library PRIVATE hullcheck_audit)
# The public structs may grow in a release, so each has a binary interface of its own.
set_target_properties(hullcheck_library PROPERTIES OUTPUT_NAME hullcheck VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(cmake/install.cmake)
if(HULLCHECK_TOOLS)
  include(cmake/tools.cmake)
endif()
if(BUILD_TESTING)
  include(cmake/tests.cmake)
endif()
