# Runs at install time: copies the libraries that `bundled_file` needs, less the C and C++ runtime, to `bundle_folder`.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${bundled_file} RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^ld-(linux|musl)" "^libc\\.musl" "^/usr/lib/" "^/System/"
                         "^lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so")
if(NOT IS_ABSOLUTE ${bundle_folder})
  set(bundle_folder ${CMAKE_INSTALL_PREFIX}/${bundle_folder})
endif()

# Each goes under the one name that the loader asks for, since a wheel turns a symlink into a second copy.
foreach(library IN LISTS needed)
  get_filename_component(name ${library} NAME)
  file(REAL_PATH ${library} real)
  file(INSTALL ${real} DESTINATION ${bundle_folder} RENAME ${name})
endforeach()
