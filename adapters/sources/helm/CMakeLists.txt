seamlint_folder(USES adapters/core/repo LINKS PkgConfig::libarchive PkgConfig::libyaml)
