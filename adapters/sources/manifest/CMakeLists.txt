seamlint_folder(USES adapters/sources/python adapters/core/repo LINKS PkgConfig::utf8proc)
