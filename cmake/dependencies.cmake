set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR "unused") # CGAL warns when its sample data has no place.

find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
find_package(CGAL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# Debian ships no CMake package for these.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
list(FILTER bullet_LINK_LIBRARIES EXCLUDE REGEX SoftBody)
set_property(TARGET PkgConfig::bullet PROPERTY INTERFACE_LINK_LIBRARIES ${bullet_LINK_LIBRARIES})
pkg_check_modules(md REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
