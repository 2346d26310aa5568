seamlint_folder(USES adapters/sources/ci adapters/sources/compose adapters/sources/docker adapters/sources/git adapters/sources/kubernetes adapters/sources/manifest adapters/sources/python)
