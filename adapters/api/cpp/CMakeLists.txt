seamlint_folder(USES adapters/sources/manifest EXCEPT clang)
