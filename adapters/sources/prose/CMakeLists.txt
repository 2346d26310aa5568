seamlint_folder(USES adapters/core/repo LINKS PkgConfig::md4c)
