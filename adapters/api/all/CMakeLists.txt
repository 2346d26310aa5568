seamlint_folder(USES adapters/api/cpp adapters/api/python adapters/api/rust)
