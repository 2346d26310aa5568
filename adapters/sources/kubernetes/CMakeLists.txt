seamlint_folder(USES adapters/core/repo adapters/links/helm)
