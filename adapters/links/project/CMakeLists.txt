seamlint_folder(USES adapters/links/commands adapters/sources/manifest adapters/sources/python adapters/sources/tasks)
