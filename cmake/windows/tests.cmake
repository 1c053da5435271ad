# The tests of the cross-built program, under Wine.
set(wine_prefix ${PROJECT_BINARY_DIR}/wine/prefix)
set(wine ${PROJECT_BINARY_DIR}/wine/run)
set(wrapper ${PROJECT_BINARY_DIR}/wine/hullcheck) # Takes the place of the Linux program.
set(executable FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
configure_file(cmake/windows/wine.sh.in ${wine} @ONLY ${executable})
set(wine_program "'${PROJECT_BINARY_DIR}/hullcheck.exe'")
configure_file(cmake/windows/wine.sh.in ${wrapper} @ONLY ${executable})

add_executable(git_for_wine fixtures/git_for_wine.cpp)
hullcheck_compile_options(git_for_wine)
hullcheck_program_options(git_for_wine)
target_link_libraries(git_for_wine PRIVATE hullcheck_base)
set_target_properties(git_for_wine PROPERTIES OUTPUT_NAME git RUNTIME_OUTPUT_DIRECTORY wine/tools)
add_dependencies(hullcheck_tests git_for_wine)

# Wine's server would otherwise start and stop with each program, and hold its output open.
add_test(NAME start_wine COMMAND sh -c [[
  mkdir -p "$WINEPREFIX" && { wineserver --persistent=600; "$0" wineboot; } >/dev/null 2>&1 </dev/null
  # This makes \\studio\art a network share.
  mkdir -p "$WINEPREFIX/dosdevices/unc/studio/art"]] ${wine})
add_test(NAME stop_wine COMMAND wineserver --kill)
set_tests_properties(start_wine PROPERTIES FIXTURES_SETUP wine ENVIRONMENT WINEPREFIX=${wine_prefix})
set_tests_properties(stop_wine PROPERTIES FIXTURES_CLEANUP wine ENVIRONMENT WINEPREFIX=${wine_prefix})

function(wine_test name environment)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED wine SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "${property_settings};WINEPREFIX=${wine_prefix};${environment}")
endfunction()

wine_test(unit_tests "" ${wine} $<TARGET_FILE:hullcheck_tests> --gtest_brief=1)

# The command-line tests need a shell, so the Linux test program runs them against the Windows program.
set(linux_build ${PROJECT_SOURCE_DIR}/build)
foreach(part RANGE 3)
  wine_test(command_line_tests_${part} "HULLCHECK_UNDER_WINE=${wrapper};GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${part}"
    ${linux_build}/hullcheck_tests --gtest_brief=1)
endforeach()

foreach(script apps/cli/golden_test.py apps/cli/reported_test.py importers/godot/godot_scenes_test.py
    importers/uasset/editor_script_test.py importers/uasset/levels_test.py importers/unity/unity_test.py)
  cmake_path(GET script STEM name)
  wine_test(${name} "HULLCHECK_UNDER_WINE=${wrapper}" ${HULLCHECK_PYTHON} -B ${PROJECT_SOURCE_DIR}/${script} ${wrapper})
endforeach()
wine_test(windows_test "" ${HULLCHECK_PYTHON} -B ${PROJECT_SOURCE_DIR}/apps/cli/windows/windows_test.py ${wrapper} ${linux_build}/hullcheck)
