seamlint_folder(USES adapters/sources/python adapters/core/repo)
