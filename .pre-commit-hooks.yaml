# The hooks run the cutidy on PATH. docs/ci.md describes them.
- id: cutidy
  name: cutidy
  description: Fail if a GPU error can be lost anywhere in the project.
  entry: cutidy
  language: system
  files: &sources (?i)\.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx|inl|inc|ipp|tpp|tcc)$
  # A launch's check may be in a file that the commit leaves alone.
  pass_filenames: false
- id: cutidy-fix
  name: cutidy --fix
  description: Add the missing checks to the files that are committed.
  entry: cutidy --fix
  language: system
  files: *sources
  require_serial: true
- id: cutidy-new
  name: cutidy (new findings)
  description: Fail only on what this commit brings in, in whichever file.
  entry: cutidy --changed-since HEAD
  language: system
  files: *sources
  pass_filenames: false
