# A GitHub workflow that checks a fleet in four shards. Its repository holds `policy.toml`, and a `repos.txt` with one
# `OWNER/NAME` on each line. The secret `FLEET_TOKEN` can read them all.
name: fleet
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    container: registry.example/seamlint:0.1.0
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v6
      - name: Clone this shard's repositories
        env:
          FLEET_TOKEN: ${{ secrets.FLEET_TOKEN }}
        # One that cannot be cloned is named in the report.
        run: |
          seamlint check --repos repos.txt --shard "$SHARD" --list-repos | while read -r name; do
            git -c credential.helper='!f() { echo username=x-access-token; echo "password=$FLEET_TOKEN"; }; f' \
              clone --quiet --bare -- "$GITHUB_SERVER_URL/$name" "$name" || true
          done
      - name: Check them
        run: |
          seamlint check --repos repos.txt --shard "$SHARD" --config policy.toml --format jsonl > "${SHARD%/*}.jsonl" || true
          tail -n 1 "${SHARD%/*}.jsonl" | grep -q '^{"kind":"shard"'
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ matrix.shard }}.jsonl

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: registry.example/seamlint:0.1.0
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
      - name: Merge
        run: seamlint merge ./*.jsonl --output "markdown=$GITHUB_STEP_SUMMARY"
