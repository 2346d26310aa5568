seamlint_folder(USES adapters/core/formats LINKS PkgConfig::libarchive PkgConfig::libgit2)
