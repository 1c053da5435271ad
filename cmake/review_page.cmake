# Puts the review page's sources, and three.js, inside the program.
set(THREE_JS_DIR /usr/share/javascript/three CACHE PATH "three.js r111, with build/ and examples/js/")
set(THREE_JS_LICENCE /usr/share/doc/libjs-three/copyright CACHE FILEPATH "Its licence notice")

file(GLOB paths CONFIGURE_DEPENDS audit/review/web/*.html audit/review/web/*.css audit/review/web/*.js)
list(APPEND paths ${THREE_JS_DIR}/build/three.min.js ${THREE_JS_DIR}/examples/js/controls/OrbitControls.js)
list(TRANSFORM paths REPLACE ".*/" "" OUTPUT_VARIABLE names)
list(APPEND paths ${THREE_JS_LICENCE})
list(APPEND names three.licence)

set(embedded ${PROJECT_BINARY_DIR}/embedded.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${paths} cmake/embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${names}" "-DPATHS=${paths}" -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
target_sources(hullcheck_audit PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
