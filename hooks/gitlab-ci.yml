# Copy into .gitlab-ci.yml.
cutidy:
  # Debian has LLVM 22, and micromamba fetches the CUDA headers.
  image:
    name: mambaorg/micromamba:debian12-slim
    docker:
      user: root
  variables:
    GIT_DEPTH: "0"
    CUTIDY_URL: https://example.invalid/OWNER/cutidy.git
    CUTIDY_REF: main
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  cache:
    key: cutidy-$CUTIDY_REF
    paths: [.cutidy-install]
    when: always
  before_script:
    - apt-get update -qq && apt-get install -qq -y git g++ libclang-cpp22 libclang-common-22-dev
    - |
      if [ ! -x .cutidy-install/bin/cutidy ]; then
        git clone --depth 1 --branch "$CUTIDY_REF" "$CUTIDY_URL" /tmp/cutidy
        /tmp/cutidy/scripts/install .cutidy-install
      fi
    - export PATH="$PWD/.cutidy-install/bin:$PATH"
  script:
    - cutidy --changed-since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --exclude='.cutidy-install/**' --format=gitlab --output cutidy.json
  artifacts:
    when: always
    reports:
      codequality: cutidy.json
