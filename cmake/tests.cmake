enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(test_sources)
foreach(folder base geometry model importers rules fixers runtime audit reports apps)
  file(GLOB_RECURSE found RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*_test.cpp ${folder}/*test_support.cpp)
  list(APPEND test_sources ${found})
endforeach()
if(WIN32)
  # Leave out the files that hold only command-line tests, or that need Draco's encoder or GMP.
  list(FILTER test_sources EXCLUDE REGEX "^(apps|audit/batch|reports)/|^audit/[a-z_]+\\.cpp|gltf/encodings_test|overlap_oracle_test")
else()
  list(FILTER test_sources EXCLUDE REGEX "/windows/")
endif()

add_executable(hullcheck_tests ${test_sources})
hullcheck_compile_options(hullcheck_tests)
hullcheck_program_options(hullcheck_tests)
hullcheck_join_sources(hullcheck_tests)
target_link_libraries(hullcheck_tests PRIVATE hullcheck_reports hullcheck_hook found::bullet found::zstd assimp::assimp CGAL::CGAL
  tinyxml2::tinyxml2 GTest::gmock rapidcheck)
target_compile_definitions(hullcheck_tests PRIVATE
  HULLCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HULLCHECK_PROGRAM="$<TARGET_FILE:hullcheck>")
if(NOT MSVC)
  target_compile_options(hullcheck_tests PRIVATE -O0) # Tests take longer to optimise than to run.
endif()
add_library(oodle_stand_in MODULE fixtures/oodle_stand_in.c)
set_target_properties(oodle_stand_in PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_compile_definitions(hullcheck_tests PRIVATE
  HULLCHECK_OODLE_STAND_IN="$<TARGET_FILE:oodle_stand_in>" HULLCHECK_HAS_OOZ=$<BOOL:${HULLCHECK_OOZ}>)
add_dependencies(hullcheck_tests hullcheck oodle_stand_in)

set(property_settings "RC_PARAMS=seed=1 max_success=40")
# Debian's own Python, which is the one that sees Debian's Python packages.
find_program(HULLCHECK_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(HULLCHECK_PYTHON python3 REQUIRED)

if(CMAKE_CROSSCOMPILING)
  include(cmake/windows/tests.cmake)
  return()
endif()

gtest_discover_tests(hullcheck_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT ${property_settings})
file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS importers/*_test.py reports/*_test.py apps/*_test.py)
list(FILTER python_tests EXCLUDE REGEX "/apps/cli/windows/")
foreach(script ${python_tests})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${HULLCHECK_PYTHON} -B ${script} $<TARGET_FILE:hullcheck>)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# Run the Blender test again with the system's Blender.
add_test(NAME system_blender_test COMMAND ${CMAKE_COMMAND} -E env --unset=HULLCHECK_BLENDER
  ${HULLCHECK_PYTHON} -B ${PROJECT_SOURCE_DIR}/apps/blender/blender_test.py $<TARGET_FILE:hullcheck>)
set_tests_properties(system_blender_test PROPERTIES SKIP_RETURN_CODE 77)
