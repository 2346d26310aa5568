seamlint_folder(USES cli/report)
target_link_libraries(seamlint_cli_editor PRIVATE PkgConfig::libuv)
