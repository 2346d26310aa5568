seamlint_folder(USES adapters/sources/changelog adapters/sources/releases)
