# Copy to .github/workflows/cutidy.yml.
name: cutidy
on: pull_request
permissions:
  contents: read
jobs:
  cutidy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      # Replace OWNER with the account that holds cutidy's repository, and main with a release's tag.
      - uses: OWNER/cutidy@main
