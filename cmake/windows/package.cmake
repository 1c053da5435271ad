# The zip for Windows. It includes Debian's licence notice for every library that is linked into the program.
set(licences ${PROJECT_BINARY_DIR}/licences)
configure_file(cmake/copyright ${licences}/README.txt NEWLINE_STYLE CRLF)
foreach(package libassimp-dev libboost-dev libbullet-dev libcereal-dev libcgal-dev libcli11-dev libdraco-dev libeigen3-dev libfmt-dev
    libjs-three libmeshoptimizer-dev libsimde-dev libstb-dev libtinyxml2-dev libtomlplusplus-dev libutfcpp-dev libxxhash-dev
    libyaml-dev libz-mingw-w64-dev libzstd-dev mingw-w64-common gcc-mingw-w64-base nlohmann-json3-dev)
  string(REGEX REPLACE "^lib|-(dev|common|base)$" "" name ${package})
  file(COPY_FILE /usr/share/doc/${package}/copyright ${licences}/${name}.txt ONLY_IF_DIFFERENT)
endforeach()
# Those notices refer to these licence texts.
foreach(name Apache-2.0 GPL-3 LGPL-3 MPL-2.0)
  file(COPY_FILE /usr/share/common-licenses/${name} ${licences}/${name}.txt ONLY_IF_DIFFERENT)
endforeach()

set(programs $<TARGET_FILE:hullcheck>)
target_link_options(hullcheck PRIVATE -s)
if(TARGET hullcheck_ooz)
  list(APPEND programs $<TARGET_FILE:hullcheck_ooz>)
  target_link_options(hullcheck_ooz PRIVATE -s)
endif()

set(name hullcheck-${PROJECT_VERSION}-windows-x64)
add_custom_target(hullcheck_windows_zip VERBATIM DEPENDS hullcheck BYPRODUCTS ${name}.zip COMMENT "Packing ${name}.zip"
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${name}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${licences} ${name}/licences
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${name}/docs
  COMMAND ${CMAKE_COMMAND} -E copy ${programs} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE ${name}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name})
