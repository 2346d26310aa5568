seamlint_folder(LINKS fmt::fmt Threads::Threads)
target_link_libraries(seamlint_base PRIVATE PkgConfig::utf8proc)
# From version 11 on, the light `fmt/core.h` may lack `fmt::format`.
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_options(seamlint_base PUBLIC "SHELL:-include fmt/format.h")
endif()

set(patterns adapters/*.py adapters/*.tsv cli/driver/map/*.graphql cli/editor/*.graphql cli/*.json cli/*.roff cli/driver/new-lint/* engine/*.graphql
             docs/lints/*.md examples/adapter/seamlint_adapter.py lints/*.graphql schemas/*.graphql)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(SORT embedded)
list(JOIN embedded "\n" listing)
file(CONFIGURE OUTPUT embedded.txt CONTENT "${listing}\n")
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=embedded.txt -DOUTPUT=embedded_files.cpp -P
          ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${embedded} ${CMAKE_CURRENT_BINARY_DIR}/embedded.txt ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMENT "Embedding lints, schemas and data")
target_sources(seamlint_base PRIVATE embedded_files.cpp)
set_source_files_properties(embedded_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
