seamlint_folder(USES cli/driver)
