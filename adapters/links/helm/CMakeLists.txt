seamlint_folder(USES adapters/links/commands adapters/sources/helm)
