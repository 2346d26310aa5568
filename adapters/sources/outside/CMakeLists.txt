seamlint_folder(USES engine LINKS simdjson::simdjson)
