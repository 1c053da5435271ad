# Puts the review page's sources, and three.js, inside the program.
set(THREE_JS_DIR /usr/share/javascript/three CACHE PATH "three.js r111, with build/ and examples/js/")
set(THREE_JS_LICENCE /usr/share/doc/libjs-three/copyright CACHE FILEPATH "Its licence notice")

file(GLOB paths CONFIGURE_DEPENDS reports/review/web/*.html reports/review/web/*.css reports/review/web/*.js)
list(APPEND paths ${THREE_JS_DIR}/build/three.min.js ${THREE_JS_DIR}/examples/js/controls/OrbitControls.js)
list(TRANSFORM paths REPLACE ".*/" "" OUTPUT_VARIABLE names)
list(APPEND paths ${THREE_JS_LICENCE})
list(APPEND names three.licence)

hullcheck_embed(hullcheck_reports embedded_file "${names}" "${paths}")
