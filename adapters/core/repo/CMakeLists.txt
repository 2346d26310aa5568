seamlint_folder(USES adapters/core/formats adapters/core/tree engine)
