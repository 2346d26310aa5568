seamlint_folder(USES cli/editor LINKS CLI11::CLI11)
# CLI11 is slow to compile and does little at run time.
set_source_files_properties(parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_executable(seamlint main.cpp)
target_link_libraries(seamlint PRIVATE seamlint_cli_commands)
seamlint_options(seamlint)

# Parsers spend much of their time in malloc. Sanitizers need their own, and on macOS linking does not replace it.
find_library(MIMALLOC_LIBRARY mimalloc)
if(MIMALLOC_LIBRARY AND NOT APPLE AND NOT SEAMLINT_SANITIZE)
  target_link_libraries(seamlint PRIVATE -Wl,--push-state,--no-as-needed ${MIMALLOC_LIBRARY} -Wl,--pop-state)
  target_compile_definitions(seamlint PRIVATE SEAMLINT_MIMALLOC)
endif()
