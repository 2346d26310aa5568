seamlint_folder(USES adapters/sources/git adapters/sources/manifest)
