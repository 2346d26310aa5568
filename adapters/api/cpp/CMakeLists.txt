seamlint_folder(USES adapters/sources/manifest adapters/sources/tasks EXCEPT clang)
