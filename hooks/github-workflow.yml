# Copy to .github/workflows/cutidy.yml.
name: cutidy
on:
  pull_request:
  # Fills the cache that pull requests use.
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  cutidy:
    runs-on: ubuntu-latest
    # Debian has LLVM 22, and micromamba fetches the CUDA headers.
    container:
      image: mambaorg/micromamba:debian12-slim
      options: --user root
    steps:
      - run: apt-get update -qq && apt-get install -qq -y git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: OWNER/cutidy@main
        with:
          changed-since: ${{ github.event.pull_request.base.sha || github.sha }}
