seamlint_folder(USES adapters/sources/manifest adapters/sources/python adapters/sources/tasks)
