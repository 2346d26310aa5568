seamlint_folder(USES adapters/links/project adapters/sources/imports)
