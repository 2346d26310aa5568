name: seamlint
description: Find the faults that live between files, or check a release against its API changes.

inputs:
  command:
    description: "`check` or `semver`."
    default: check
  path:
    description: The file or folder to check.
    default: .
  since:
    description: For `check`, a revision whose findings are left out, or `none`. By default, the event names it.
    default: ""
  args:
    description: More flags, separated by spaces or line breaks. No shell reads them.
    default: ""
  sarif-file:
    description: Where to write a SARIF report, if anywhere.
    default: ""
  executable:
    description: An installed seamlint. If empty, the action takes the release of its revision, or else builds it on Ubuntu and caches it.
    default: ""

runs:
  using: composite
  steps:
    - id: prebuilt
      if: inputs.executable == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" prebuilt'
      env:
        SEAMLINT_RELEASES: ${{ env.SEAMLINT_RELEASES || format('{0}/{1}/releases/download', github.server_url, github.action_repository || github.repository) }}
    - id: sources
      if: steps.prebuilt.outputs.found == 'false'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" identify'
    - id: cache
      if: steps.prebuilt.outputs.found == 'false'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/seamlint
        key: ${{ steps.sources.outputs.key }}
    - if: steps.prebuilt.outputs.found == 'false' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'
    # Saved here and not at the end of the job, which findings may fail.
    - if: steps.prebuilt.outputs.found == 'false' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/seamlint
        key: ${{ steps.sources.outputs.key }}
    # Neither a release nor the cache holds the packages that read C and C++.
    - if: inputs.executable == '' && inputs.command == 'semver' && runner.os == 'Linux'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" libclang'
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" run'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_EXECUTABLE: ${{ inputs.executable }}
