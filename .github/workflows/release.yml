# On a tag such as v1.2.3: builds the prebuilt programs, tries them, and publishes them with a container image.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {runner: ubuntu-24.04, container: "debian:12"}
          - {runner: macos-15, container: "", optional: true}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    # macOS has not been tried, and must not hold up the release for Linux.
    continue-on-error: ${{ matrix.optional == true }}
    steps:
      - if: matrix.container != ''
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v6
      - name: The tag is the version
        run: grep -qF "project(seamlint VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/release
      - name: Run the cases with it
        run: |
          mkdir "$RUNNER_TEMP/unpacked"
          tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP/unpacked" --strip-components=1
          "$RUNNER_TEMP/unpacked/bin/seamlint" test fixtures --lints fixtures/shop/.seamlint/lints
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ runner.os }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      REGISTRY: ${{ vars.IMAGE_REGISTRY }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - name: Try the wheel on an old system with no compiler
        run: docker run --rm --volume "$PWD:/seamlint:ro" python:3.9-slim-bullseye /seamlint/scripts/try-wheel
      - name: Build the image
        run: |
          docker build --file Dockerfile --tag seamlint dist
          docker run --rm seamlint seamlint --version
          docker save seamlint | gzip > "$RUNNER_TEMP/seamlint-image.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* "$RUNNER_TEMP/seamlint-image.tar.gz" --verify-tag --generate-notes
      - name: Push the image, if the variable IMAGE_REGISTRY names GitHub's registry
        if: env.REGISTRY != ''
        run: |
          image=$REGISTRY/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}
          docker login "$REGISTRY" --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker tag seamlint "$image"
          docker push "$image"
