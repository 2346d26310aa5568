seamlint_folder(USES adapters/core/repo)
