# docs/ci.md describes the hooks.
- id: cutidy
  name: cutidy
  description: Fail if a GPU error can be lost anywhere in the project.
  entry: cutidy --tracked
  language: python
  # pre-commit hands this to pip. It asks packaging/python/cutidy_backend.py for a release, which spares a build.
  additional_dependencies: &prebuilt [--config-settings=prebuilt=yes]
  files: &sources (?i)\.(cu|cuh|hip|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|ipp|tpp|tcc)$
  # A launch's check may be in a file that the commit leaves alone.
  pass_filenames: false
- id: cutidy-fix
  name: cutidy --fix
  description: Add the missing checks to the files that are committed.
  entry: cutidy --tracked --fix
  language: python
  additional_dependencies: *prebuilt
  files: *sources
  require_serial: true
- id: cutidy-new
  name: cutidy (new findings)
  description: Fail only on what this commit brings in, in whichever file.
  entry: cutidy --tracked --changed-since HEAD
  language: python
  additional_dependencies: *prebuilt
  files: *sources
  pass_filenames: false
