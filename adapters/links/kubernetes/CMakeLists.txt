seamlint_folder(USES adapters/sources/kubernetes adapters/links/deploy)
