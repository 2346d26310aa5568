seamlint_folder(USES adapters/links/deploy adapters/sources/code)
