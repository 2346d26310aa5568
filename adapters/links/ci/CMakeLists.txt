seamlint_folder(USES adapters/links/commands)
