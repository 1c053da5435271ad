# The parts of other people's libraries that hullcheck uses, compiled for Windows from Debian's source packages.
# They are installed as the CMake packages that cmake/dependencies.cmake looks for. `./dev windows` runs this once.
cmake_minimum_required(VERSION 3.24)
project(hullcheck_windows_libraries LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder into which the source packages are unpacked")
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O2 -DNDEBUG -w -ffp-contract=off -ffile-prefix-map=${SOURCES}=.)
find_package(ZLIB REQUIRED)

# Debian's headers are not written for Linux alone, but the rest of its folder is, so only these are reached.
set(include ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include})
foreach(header assimp boost bullet cereal CGAL CLI eigen3/Eigen fmt meshoptimizer.h nlohmann simde stb tinyxml2.h toml++ utf8
    utf8.h xxhash.h yaml.h zstd.h zstd_errors.h)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK /usr/include/${header} ${include}/${name} SYMBOLIC)
endforeach()
install(DIRECTORY ${include}/ TYPE INCLUDE)

# package(NAME TARGET [FILE_PATTERN...]): without files, a library that has only headers.
function(package name target)
  if(ARGN)
    file(GLOB files ${ARGN})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE ${include})
  else()
    add_library(${name} INTERFACE)
  endif()
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${target})
  install(TARGETS ${name} EXPORT ${name} INCLUDES DESTINATION include)
  install(EXPORT ${name} FILE ${name}Config.cmake DESTINATION lib/cmake/${name})
endfunction()

foreach(name assimp bullet draco fmtlib libyaml libzstd meshoptimizer rapidcheck tinyxml2 xxhash)
  file(GLOB ${name} LIST_DIRECTORIES true ${SOURCES}/${name}-*)
endforeach()

package(cereal cereal::cereal)
package(CLI11 CLI11::CLI11)
package(Eigen3 Eigen3::Eigen)
package(nlohmann_json nlohmann_json::nlohmann_json)
package(tomlplusplus tomlplusplus::tomlplusplus)
package(CGAL CGAL::CGAL)
target_compile_definitions(CGAL INTERFACE CGAL_DISABLE_GMP CGAL_HEADER_ONLY)
target_compile_options(CGAL INTERFACE -frounding-math)

package(fmt fmt::fmt ${fmtlib}/src/format.cc)
package(meshoptimizer meshoptimizer::meshoptimizer ${meshoptimizer}/src/*.cpp)
package(tinyxml2 tinyxml2::tinyxml2 ${tinyxml2}/tinyxml2.cpp)
package(xxhash xxhash ${xxhash}/xxhash.c)
package(zstd zstd ${libzstd}/lib/common/*.c ${libzstd}/lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
package(yaml yaml ${libyaml}/src/*.c)
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=0 YAML_VERSION_PATCH=0
  YAML_VERSION_STRING="")

# In doubles, as on Linux.
foreach(part LinearMath BulletCollision BulletDynamics)
  package(${part} ${part} ${bullet}/src/bt${part}All.cpp)
  target_include_directories(${part} PRIVATE ${bullet}/src)
  target_compile_definitions(${part} PRIVATE BT_USE_DOUBLE_PRECISION)
  set_target_properties(${part} PROPERTIES OUTPUT_NAME ${part}-float64)
endforeach()

# Draco's decoder.
file(GLOB_RECURSE files ${draco}/src/draco/*.cc)
list(FILTER files INCLUDE REGEX "/src/draco/(attributes|compression|core|mesh|metadata|point_cloud)/")
list(FILTER files EXCLUDE REGEX "_test[^/]*$|encode[^/]*$|_builder\\.cc$|_(cleanup|equivalent|splitter|stripifier|utils)\\.cc$")
file(GLOB utilities ${draco}/src/draco/core/*_utils.cc)
list(FILTER utilities EXCLUDE REGEX "_test")
package(draco draco::draco ${files} ${utilities} ${draco}/src/draco/core/encoder_buffer.cc)
file(STRINGS /usr/include/draco/draco_features.h features REGEX "^#define .*_SUPPORTED")
list(FILTER features EXCLUDE REGEX TRANSCODER)
list(JOIN features "\n" features)
file(WRITE ${include}/draco/draco_features.h "#pragma once\n${features}\n")
target_include_directories(draco PRIVATE ${draco}/src)
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
install(DIRECTORY ${draco}/src/draco TYPE INCLUDE FILES_MATCHING PATTERN *.h)

# Assimp's readers of FBX and OBJ, and the steps that hullcheck and its tests ask for.
set(code ${assimp}/code)
file(GLOB files ${code}/Common/*.cpp ${code}/Material/*.cpp ${code}/CApi/*.cpp ${code}/AssetLib/FBX/*.cpp ${code}/AssetLib/Obj/*.cpp)
list(FILTER files EXCLUDE REGEX "Export[^/]*$|ZipArchive|Bitmap|Subdivision|TargetAnimation|SGSpatial|SkeletonMesh")
set(steps ${code}/PostProcessing)
package(assimp assimp::assimp ${files} ${steps}/TriangulateProcess.cpp ${steps}/PretransformVertices.cpp ${steps}/ProcessHelper.cpp
  ${steps}/ConvertToLHProcess.cpp ${steps}/ValidateDataStructure.cpp ${steps}/ArmaturePopulate.cpp)
file(READ ${code}/Common/ImporterRegistry.cpp importers)
file(READ ${code}/Common/PostStepRegistry.cpp processes)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${importers}${processes}")
# Leaving out the step for armatures would change the structs in the headers.
list(FILTER left_out EXCLUDE REGEX "NO_(ARMATUREPOPULATE|FBX|OBJ|TRIANGULATE|PRETRANSFORMVERTICES|VALIDATEDS|FLIPWINDINGORDER)_")
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
foreach(part GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
  set(${part} 0) # Only its log would show them.
endforeach()
configure_file(${assimp}/revision.h.in assimp/revision.h)
target_include_directories(assimp PRIVATE ${code} ${assimp}/include ${PROJECT_BINARY_DIR}/assimp)
target_link_libraries(assimp PRIVATE ZLIB::ZLIB)
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
file(GLOB clashing ${code}/Common/Default*.cpp ${code}/AssetLib/FBX/FBXImporter.cpp ${code}/AssetLib/FBX/FBXParser.cpp)
set_source_files_properties(${clashing} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# For the tests.
set(googletest /usr/src/googletest/googletest)
set(googlemock /usr/src/googletest/googlemock)
package(GTest GTest::gmock ${googletest}/src/gtest-all.cc ${googlemock}/src/gmock-all.cc)
target_include_directories(GTest PRIVATE ${googletest} ${googletest}/include ${googlemock} ${googlemock}/include)
package(rapidcheck rapidcheck ${rapidcheck}/src/*.cpp ${rapidcheck}/src/detail/*.cpp ${rapidcheck}/src/gen/*.cpp
  ${rapidcheck}/src/gen/detail/*.cpp)
target_include_directories(rapidcheck PRIVATE ${rapidcheck}/include)
set_target_properties(rapidcheck PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(GTest PRIVATE -O0)
target_compile_options(rapidcheck PRIVATE -O0)
install(DIRECTORY ${googletest}/include/ ${googlemock}/include/ ${rapidcheck}/include/ ${rapidcheck}/extras/gtest/include/ TYPE INCLUDE)
