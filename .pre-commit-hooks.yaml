# A drift can come from any file, also a deleted one, so both hooks always run and read the index themselves.
- id: seamlint
  name: seamlint
  description: Report the faults between files that this commit introduces. Installs the release of the pinned rev, or else builds it.
  entry: seamlint check --staged --since HEAD
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: seamlint-system
  name: seamlint
  description: Report the faults between files that this commit introduces. Uses the seamlint on PATH.
  entry: seamlint check --staged --since HEAD
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
