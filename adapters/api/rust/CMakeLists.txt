seamlint_folder(USES adapters/sources/releases LINKS simdjson::simdjson)
