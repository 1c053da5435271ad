set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR "unused") # CGAL warns if no folder is set for its sample data.

find_package(assimp REQUIRED)
find_package(cereal REQUIRED)
find_package(CGAL REQUIRED)
find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/uuid/detail/md5.hpp REQUIRED)

# Debian ships no CMake package for these, so on every system they are found by their files.
function(hullcheck_find name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES bullet REQUIRED)
  find_library(${name}_LIBRARY NAMES ${ARGN} REQUIRED)
  add_library(found::${name} UNKNOWN IMPORTED)
  set_target_properties(found::${name} PROPERTIES
    IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

hullcheck_find(xxhash xxhash.h xxhash)
hullcheck_find(yaml yaml.h yaml)
hullcheck_find(zstd zstd.h zstd zstd_static)
if(WIN32)
  target_compile_definitions(found::yaml INTERFACE YAML_DECLARE_STATIC)
endif()

# Bullet, in double precision. Only Debian adds -float64 to those libraries' names.
add_library(found::bullet INTERFACE IMPORTED)
target_compile_definitions(found::bullet INTERFACE BT_USE_DOUBLE_PRECISION)
foreach(part BulletDynamics BulletCollision LinearMath)
  hullcheck_find(${part} btBulletDynamicsCommon.h ${part}-float64 ${part})
  target_link_libraries(found::bullet INTERFACE found::${part})
endforeach()
