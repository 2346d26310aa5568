seamlint_folder(USES base LINKS PkgConfig::re2)
