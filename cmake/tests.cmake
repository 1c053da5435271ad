enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(test_sources)
foreach(folder geometry importers rules fixers runtime audit)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*_test.cpp ${folder}/*test_support.cpp)
  list(APPEND test_sources ${found})
endforeach()

add_executable(hullcheck_tests ${test_sources})
hullcheck_compile_options(hullcheck_tests)
target_precompile_headers(hullcheck_tests PRIVATE <gmock/gmock.h> <rapidcheck.h>)
target_link_libraries(hullcheck_tests PRIVATE hullcheck_audit assimp::assimp CGAL::CGAL tinyxml2::tinyxml2 GTest::gmock_main rapidcheck)
target_compile_definitions(hullcheck_tests PRIVATE
  HULLCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HULLCHECK_PROGRAM="$<TARGET_FILE:hullcheck>")
if(NOT MSVC)
  target_compile_options(hullcheck_tests PRIVATE -O0) # Tests take longer to optimise than to run.
endif()
add_dependencies(hullcheck_tests hullcheck)
gtest_discover_tests(hullcheck_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=40")

# Debian's own Python, which is the one that sees Debian's Python packages.
find_program(HULLCHECK_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(HULLCHECK_PYTHON python3 REQUIRED)
file(GLOB_RECURSE python_tests CONFIGURE_DEPENDS audit/*_test.py)
foreach(script ${python_tests})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND ${HULLCHECK_PYTHON} -B ${script} $<TARGET_FILE:hullcheck>)
endforeach()
