# find_package(hullcheck) gives the library hullcheck::hullcheck, the program hullcheck::program, and hullcheck_import().
include("${CMAKE_CURRENT_LIST_DIR}/hullcheck-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hullcheck_import.cmake")
