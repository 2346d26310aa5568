seamlint_folder(USES adapters/links/commands adapters/links/imports)
