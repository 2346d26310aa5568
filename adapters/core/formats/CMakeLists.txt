seamlint_folder(USES base LINKS PkgConfig::libyaml PkgConfig::nettle PkgConfig::pugixml PkgConfig::re2 tree_sitter)
target_include_directories(seamlint_adapters_core_formats SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE_DIR})
