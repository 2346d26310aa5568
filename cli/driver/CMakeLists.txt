seamlint_folder(USES adapters/catalog)
target_compile_definitions(seamlint_cli_driver PRIVATE SEAMLINT_VERSION="${PROJECT_VERSION}")
