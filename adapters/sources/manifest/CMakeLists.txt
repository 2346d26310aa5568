seamlint_folder(USES adapters/sources/python adapters/core/repo LINKS PkgConfig::nettle PkgConfig::utf8proc)
