name: ci
on:
  pull_request:
  push:
    branches: [main]
  workflow_call:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian has LLVM 22, and micromamba fetches the CUDA toolkit for the tests.
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root --init
    steps:
      - run: apt-get update -qq && apt-get install -qq -y git
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && .ci/run
      - uses: actions/upload-artifact@v5
        with:
          name: packages
          path: build/packages
          if-no-files-found: error
