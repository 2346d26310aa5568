# Gives one of our own targets the project's warnings, instrumentation and unity setting.
function(seamlint_options target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<BOOL:${SEAMLINT_WERROR}>:-Werror>
                         # GCC takes each file of a unity build for a header.
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                         # GCC raises these on sound uses of strings, optionals and lookups by a temporary key.
                         "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-dangling-reference>")
  if(SEAMLINT_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${SEAMLINT_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=${SEAMLINT_SANITIZE})
    target_sources(${target} PRIVATE
                   $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_SOURCE_DIR}/cmake/sanitizer_defaults.c>)
  endif()
  if(SEAMLINT_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SEAMLINT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Without unity, most of a build would be the standard headers, read again for each file.
if(NOT SEAMLINT_UNITY)
  add_compile_options(-pthread)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
  target_precompile_headers(standard_headers PRIVATE <algorithm> <deque> <filesystem> <functional> <map> <mutex> <ranges>
                            <set> <unordered_map> <unordered_set> <variant> <fmt/format.h>)
  target_link_libraries(standard_headers PRIVATE fmt::fmt)
  seamlint_options(standard_headers)
endif()

# Makes the current folder a library: `cli/driver` becomes `seamlint_cli_driver`.
#   USES   the folders whose headers it may include
#   LINKS  outside libraries
#   EXCEPT a subfolder that is a library of its own
# Its include path holds a link to this folder alone, so including a folder that is not in USES fails.
function(seamlint_folder)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "EXCEPT" "USES;LINKS")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE "/" "_" target "seamlint/${folder}")

  set(include_root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${include_root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${folder} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(arg_EXCEPT)
    file(GLOB_RECURSE others ${arg_EXCEPT}/*.cpp)
    list(REMOVE_ITEM sources ${others})
  endif()
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${include_root})
  list(TRANSFORM arg_USES REPLACE "/" "_")
  list(TRANSFORM arg_USES PREPEND seamlint_)
  target_link_libraries(${target} PUBLIC ${arg_USES} ${arg_LINKS})
  seamlint_options(${target})
  if(TARGET standard_headers)
    target_precompile_headers(${target} REUSE_FROM standard_headers)
  endif()

  # Each subfolder is a unit of its own, so an edit rebuilds little.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH unit ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    cmake_path(GET unit PARENT_PATH unit)
    string(REGEX REPLACE "/.*" "" unit "${unit}")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "in_${unit}")
  endforeach()
  set_property(GLOBAL APPEND PROPERTY seamlint_folders ${target})
endfunction()
