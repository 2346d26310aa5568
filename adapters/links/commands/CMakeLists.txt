seamlint_folder(USES adapters/sources/ci adapters/sources/git adapters/sources/manifest adapters/sources/tasks)
