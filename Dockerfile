# The image of a release. Its context is `dist`, after `scripts/release`.
FROM debian:stable-slim
# git is for the jobs that clone. seamlint itself reads a repository directly.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git && rm -rf /var/lib/apt/lists/*
RUN --mount=target=/dist tar -xzf /dist/seamlint-*-Linux-"$(uname -m)".tar.gz -C /usr/local --strip-components=1
CMD ["seamlint", "--help"]
