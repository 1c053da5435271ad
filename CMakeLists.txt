cmake_minimum_required(VERSION 3.21)
project(hullcheck VERSION 0.3.0 DESCRIPTION "Finds, repairs and proves collision in game assets" LANGUAGES C CXX)

option(HULLCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(HULLCHECK_TOOLS "Offer the benchmarks and fuzzers as targets" OFF)
option(HULLCHECK_OOZ "Build the decoder for Unreal 5's render meshes, from what `./dev ooz` fetches" ON)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT MSVC)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()

# The folders' code also goes into the shared library, which shows only its public header.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(NOT WIN32) # There, nothing is exported unless it asks to be.
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

include(cmake/dependencies.cmake)
include(cmake/folders.cmake)

# Each folder uses only those before it.
hullcheck_folder(base PUBLIC fmt::fmt nlohmann_json::nlohmann_json PRIVATE found::xxhash ${CMAKE_DL_LIBS})
target_compile_definitions(hullcheck_base PRIVATE HULLCHECK_VERSION="${PROJECT_VERSION}")
hullcheck_folder(geometry PUBLIC hullcheck_base Eigen3::Eigen PRIVATE $<LINK_ONLY:CGAL::CGAL> meshoptimizer::meshoptimizer)
hullcheck_folder(model PUBLIC hullcheck_geometry)
hullcheck_folder(importers PUBLIC hullcheck_model
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer found::yaml found::zstd
  tinyxml2::tinyxml2 ZLIB::ZLIB)
hullcheck_embed(hullcheck_importers embedded_script editor_script.py ${PROJECT_SOURCE_DIR}/importers/uasset/editor_script.py)
hullcheck_folder(rules PUBLIC hullcheck_model)
hullcheck_folder(fixers PUBLIC hullcheck_rules)
hullcheck_folder(runtime PUBLIC hullcheck_model PRIVATE found::bullet)
hullcheck_folder(audit PUBLIC hullcheck_importers hullcheck_fixers hullcheck_runtime PRIVATE cereal::cereal tomlplusplus::tomlplusplus)
hullcheck_folder(reports PUBLIC hullcheck_audit PRIVATE tinyxml2::tinyxml2)
hullcheck_folder(apps/hook PUBLIC hullcheck_audit)
hullcheck_folder(apps/server PUBLIC hullcheck_base PRIVATE Threads::Threads "$<$<BOOL:${WIN32}>:ws2_32;mswsock>")
foreach(target hullcheck_base hullcheck_reports hullcheck_server)
  target_include_directories(${target} SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
endforeach()

include(cmake/geometry.cmake)
include(cmake/review_page.cmake)

hullcheck_sources(cli_sources apps/cli)
add_executable(hullcheck ${cli_sources})
hullcheck_compile_options(hullcheck)
hullcheck_join_sources(hullcheck)
hullcheck_program_options(hullcheck)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(hullcheck PRIVATE LINKER:--build-id) # The cache is keyed on it.
endif()
target_link_libraries(hullcheck PRIVATE hullcheck_reports hullcheck_hook hullcheck_server CLI11::CLI11)

add_library(hullcheck_library SHARED apps/library/library.cpp)
hullcheck_compile_options(hullcheck_library)
target_include_directories(hullcheck_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps/library>)
target_compile_definitions(hullcheck_library PRIVATE HULLCHECK_BUILDING_LIBRARY)
target_compile_features(hullcheck_library INTERFACE cxx_std_17)
target_link_libraries(hullcheck_library PRIVATE hullcheck_reports)
# SOVERSION is the release that last changed the public structs. Programs that are already linked load the library by it.
set_target_properties(hullcheck_library PROPERTIES OUTPUT_NAME hullcheck PREFIX lib IMPORT_PREFIX lib VERSION ${PROJECT_VERSION}
  SOVERSION 0.2)

include(cmake/ooz.cmake)
include(cmake/install.cmake)
include(cmake/blender.cmake)
if(MINGW)
  include(cmake/windows/package.cmake)
endif()
if(HULLCHECK_TOOLS)
  include(cmake/tools.cmake)
endif()
if(BUILD_TESTING)
  include(cmake/tests.cmake)
endif()
