# The decoder for Unreal 5's render meshes. It is a separate library, which is loaded when a package needs it.
include(GNUInstallDirs)

# The program looks for the decoder in its own folder, and once installed, in the library folder.
set(ooz_file ${CMAKE_SHARED_MODULE_PREFIX}hullcheck-ooz${CMAKE_SHARED_MODULE_SUFFIX})
file(RELATIVE_PATH ooz_installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(hullcheck_importers PRIVATE HULLCHECK_OOZ_FILE="${ooz_file}" HULLCHECK_OOZ_FOLDER="${ooz_installed}")

if(NOT HULLCHECK_OOZ)
  file(REMOVE ${PROJECT_BINARY_DIR}/${ooz_file}) # The program would still find an earlier build's copy.
  return()
endif()

set(HULLCHECK_OOZ_DIR "" CACHE PATH "The folder that `./dev ooz` prints; empty for its usual place")
set(ooz_folder ${HULLCHECK_OOZ_DIR})
if(NOT ooz_folder)
  set(ooz_folder $ENV{XDG_CACHE_HOME})
  if(NOT ooz_folder)
    set(ooz_folder $ENV{HOME}/.cache)
  endif()
  string(APPEND ooz_folder /hullcheck-ooz-2.0.0)
endif()

set(ooz_way_out "To build without it, configure with -DHULLCHECK_OOZ=OFF, or run ./dev with HULLCHECK_OOZ=OFF in the environment.")
if(NOT EXISTS ${ooz_folder}/ooz.c)
  message(FATAL_ERROR "The decoder for Unreal 5's render meshes is not in ${ooz_folder}. Run ./dev ooz to fetch it. ${ooz_way_out}")
endif()
find_path(SIMDE_INCLUDE_DIR simde/wasm/simd128.h)
if(NOT SIMDE_INCLUDE_DIR)
  message(FATAL_ERROR "The decoder for Unreal 5's render meshes needs SIMDe's headers (libsimde-dev). ${ooz_way_out}")
endif()

# Third-party code: always optimised, with no warnings and no linting.
add_library(hullcheck_ooz_module OBJECT ${ooz_folder}/ooz.c ${ooz_folder}/wasm-rt-impl.c ${ooz_folder}/wasm-rt-mem-impl.c
  ${ooz_folder}/wasm-rt-exceptions-impl.c)
target_include_directories(hullcheck_ooz_module SYSTEM PUBLIC ${ooz_folder} ${SIMDE_INCLUDE_DIR})
target_compile_options(hullcheck_ooz_module PRIVATE -O2 -w -ffile-prefix-map=${ooz_folder}=ooz)
# Memory accesses are bounds-checked in code. Guard pages would need a signal handler, and gigabytes of address space.
target_compile_definitions(hullcheck_ooz_module PUBLIC WASM_RT_USE_MMAP=0 WASM_RT_MEMCHECK_BOUNDS_CHECK=1 WASM_RT_MEMCHECK_GUARD_PAGES=0)
set_target_properties(hullcheck_ooz_module PROPERTIES C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF)

add_library(hullcheck_ooz MODULE apps/ooz/decoder.c)
hullcheck_compile_options(hullcheck_ooz)
target_compile_options(hullcheck_ooz PRIVATE -Wno-unused-parameter)
target_link_libraries(hullcheck_ooz PRIVATE hullcheck_ooz_module $<$<BOOL:${UNIX}>:m>)
set_target_properties(hullcheck_ooz PROPERTIES OUTPUT_NAME hullcheck-ooz C_VISIBILITY_PRESET hidden)
add_dependencies(hullcheck hullcheck_ooz)
install(TARGETS hullcheck_ooz LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
