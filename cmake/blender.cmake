# The Blender add-on.
set(addon_source ${PROJECT_SOURCE_DIR}/apps/blender/hullcheck)
set(addon_manifest ${addon_source}/blender_manifest.toml)
file(GLOB addon_code CONFIGURE_DEPENDS ${addon_source}/*.py)

# On Windows, the add-on is an extension zip that includes the program, and nothing is installed.
if(WIN32)
  set(addon_work ${PROJECT_BINARY_DIR}/blender-extension)
  set(addon_stage ${addon_work}/files)
  set(addon_zip ${PROJECT_BINARY_DIR}/hullcheck-blender-${PROJECT_VERSION}-windows-x64.zip)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${addon_manifest})
  file(READ ${addon_manifest} addon_text)
  string(REPLACE "\nlicense = " "\nplatforms = [\"windows-x64\"]\nlicense = " addon_text "${addon_text}")
  file(WRITE ${addon_work}/blender_manifest.toml "${addon_text}")

  set(addon_files ${addon_code} ${addon_work}/blender_manifest.toml ${PROJECT_SOURCE_DIR}/LICENSE)
  list(TRANSFORM addon_files REPLACE ".*/" "" OUTPUT_VARIABLE addon_names)
  foreach(target hullcheck hullcheck_ooz)
    if(TARGET ${target})
      list(APPEND addon_files $<TARGET_FILE:${target}>)
      list(APPEND addon_names $<TARGET_FILE_NAME:${target}>)
    endif()
  endforeach()

  add_custom_target(hullcheck_blender_zip VERBATIM DEPENDS hullcheck BYPRODUCTS ${addon_zip} COMMENT "Packing ${addon_zip}"
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${addon_stage}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_BINARY_DIR}/licences ${addon_stage}/licences
    COMMAND ${CMAKE_COMMAND} -E copy ${addon_files} ${addon_stage}
    COMMAND ${CMAKE_COMMAND} -E chdir ${addon_stage} ${CMAKE_COMMAND} -E tar cf ${addon_zip} --format=zip ${addon_names} licences)
  return()
endif()

# Blender 4.2 and later read only the first of these folders, and earlier ones only the second.
set(addon_files ${addon_code} ${addon_manifest})
install(FILES ${addon_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/blender/extensions/system/hullcheck)
install(FILES ${addon_code} DESTINATION ${CMAKE_INSTALL_DATADIR}/blender/scripts/addons/hullcheck)

# A zip for a Blender that is installed elsewhere. Versions before 4.2 need the files inside a folder.
set(addon_zip ${PROJECT_BINARY_DIR}/generated/hullcheck-blender.zip)
list(TRANSFORM addon_files REPLACE ".*/(.+)" "hullcheck/\\1" OUTPUT_VARIABLE addon_names)
add_custom_command(OUTPUT ${addon_zip} DEPENDS ${addon_files} VERBATIM WORKING_DIRECTORY ${addon_source}/..
  COMMAND ${CMAKE_COMMAND} -E tar cf ${addon_zip} --format=zip ${addon_names})
target_sources(hullcheck_extras PRIVATE ${addon_zip})
install(FILES ${addon_zip} DESTINATION ${CMAKE_INSTALL_DATADIR}/hullcheck)
