# This folder uses every adapter.
file(GLOB_RECURSE adapters CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/adapters/CMakeLists.txt)
list(TRANSFORM adapters REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM adapters adapters/catalog adapters/api/cpp/clang)
seamlint_folder(USES ${adapters})
