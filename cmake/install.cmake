# Installing and packaging. There are two components:
#   program    the executables, the manual page and the shell completions
#   libraries  copies of the shared libraries, for the tarball and the wheel, which cannot depend on packages
include(GNUInstallDirs)

set(prefix "")
set(bin ${CMAKE_INSTALL_BINDIR})
if(SKBUILD)
  # Both land in the environment's own folder, so the layout is that of any other prefix.
  set(prefix ${SKBUILD_DATA_DIR}/)
  set(bin ${SKBUILD_SCRIPTS_DIR})
endif()
set(share ${prefix}${CMAKE_INSTALL_DATADIR})

function(seamlint_install target destination way_to_prefix)
  if(APPLE)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "@loader_path/${way_to_prefix}/lib/seamlint")
  else()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN/${way_to_prefix}/lib/seamlint")
    # Unlike the newer RUNPATH, an RPATH also serves the libraries that our libraries need.
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  endif()
  install(TARGETS ${target} RUNTIME DESTINATION ${destination} COMPONENT program)
  install(CODE "set(bundled_file \"$<TARGET_FILE:${target}>\")
                set(bundle_folder \"${prefix}lib/seamlint\")
                include(\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.cmake\")"
          COMPONENT libraries EXCLUDE_FROM_ALL)
endfunction()

seamlint_install(seamlint ${bin} ..)
if(TARGET seamlint-clang)
  seamlint_install(seamlint-clang ${prefix}libexec/seamlint ../..)
endif()

# Installs what `seamlint ARGN` prints.
function(seamlint_install_output destination name)
  set(file ${PROJECT_BINARY_DIR}/share/${name})
  list(JOIN ARGN " " arguments)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:seamlint>\" ${arguments} OUTPUT_FILE \"${file}\"
                                COMMAND_ERROR_IS_FATAL ANY)" COMPONENT program)
  install(FILES ${file} DESTINATION ${share}/${destination} COMPONENT program)
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  seamlint_install_output(man/man1 seamlint.1 manual)
  seamlint_install_output(bash-completion/completions seamlint completions bash)
  seamlint_install_output(zsh/vendor-completions _seamlint completions zsh)
  seamlint_install_output(fish/vendor_completions.d seamlint.fish completions fish)
endif()
install(FILES cli/driver/settings/settings.schema.json DESTINATION ${share}/seamlint COMPONENT program)
install(FILES LICENSE DESTINATION ${share}/doc/seamlint RENAME copyright COMPONENT program)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The seamlint project")
set(CPACK_PACKAGE_FILE_NAME seamlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "Checks that manifests, images, deployments, CI files and releases agree.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, libclang1-19, libclang-common-19-dev")
include(CPack)
