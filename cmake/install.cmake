# What `cmake --install` and the .deb hold.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(data ${CMAKE_INSTALL_DATADIR})

# The program and the library, as a CMake package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hullcheck)
set_target_properties(hullcheck PROPERTIES EXPORT_NAME program)
set_target_properties(hullcheck_library PROPERTIES EXPORT_NAME hullcheck)
install(TARGETS hullcheck hullcheck_library EXPORT hullcheck-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY apps/library/hullcheck TYPE INCLUDE)
install(EXPORT hullcheck-targets NAMESPACE hullcheck:: DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/hullcheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/hullcheck-config.cmake cmake/hullcheck_import.cmake ${generated}/hullcheck-config-version.cmake
  DESTINATION ${package_folder})

# Installs what the program prints when given the remaining arguments.
function(install_printed name destination)
  add_custom_command(OUTPUT ${generated}/${name} DEPENDS hullcheck VERBATIM COMMAND hullcheck ${ARGN} --output ${generated}/${name})
  target_sources(hullcheck_extras PRIVATE ${generated}/${name})
  install(FILES ${generated}/${name} DESTINATION ${destination})
endfunction()

add_custom_target(hullcheck_extras ALL)
if(UNIX)
  install_printed(hullcheck.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
  install_printed(hullcheck ${data}/bash-completion/completions completions bash)
  install_printed(_hullcheck ${data}/zsh/vendor-completions completions zsh)
  install_printed(hullcheck.fish ${data}/fish/vendor_completions.d completions fish)
endif()

install(FILES README.md LICENSE TYPE DOC)
install(FILES cmake/copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

set(HULLCHECK_MAINTAINER "The hullcheck developers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${HULLCHECK_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION "It audits mesh files and Unreal, Unity and Godot projects, repairs their\ncollision with the smallest change, and proves each repair in a\nphysics engine.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, git, git-lfs")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
