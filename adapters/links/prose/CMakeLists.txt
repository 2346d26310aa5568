seamlint_folder(USES adapters/links/commands adapters/sources/prose)
