name: cutidy
description: Fail a pull request that lets a GPU error get lost, and annotate the lines.
inputs:
  paths:
    description: Files and folders to analyse, one a line. By default, the whole project.
    default: ""
  changed-since:
    description: Report only what the changes since this revision brought in. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha }}
  baseline:
    description: A file written by --write-baseline, whose findings are not reported.
    default: ""
  sarif:
    description: Also write a SARIF report of all findings to this file.
    default: ""
  options:
    description: More arguments for cutidy, one a line.
    default: ""
runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/hooks/github-step" locate'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
    # The next three steps run only if there is no release to download.
    - if: steps.locate.outputs.key != ''
      uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ steps.locate.outputs.prefix }}
        key: ${{ steps.locate.outputs.key }}
    - if: steps.locate.outputs.key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/hooks/github-step" install'
    # Saved before the analysis, so that a failing pull request need not build again.
    - if: steps.locate.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.locate.outputs.prefix }}
        key: ${{ steps.locate.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/hooks/github-step" analyse'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_OPTIONS: ${{ inputs.options }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
