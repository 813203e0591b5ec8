# For a tag such as v1.2.3, publishes the packages of a build that has passed .ci/run.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    uses: ./.github/workflows/ci.yml
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      # The action and the hooks find their release by this number.
      - name: Check that the tag is that of version.txt
        run: test "$GITHUB_REF_NAME" = "v$(cat version.txt)"
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: packages
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*
        env:
          GH_TOKEN: ${{ github.token }}
