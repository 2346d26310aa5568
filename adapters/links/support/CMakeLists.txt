seamlint_folder(USES adapters/sources/docker adapters/sources/kubernetes)
