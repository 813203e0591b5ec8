# Copy into .gitlab-ci.yml, and set the CI/CD variable CUTIDY_WHEEL to the address of a wheel of cutidy.
cutidy:
  # Any image with pip and git will do.
  image: python:3
  variables:
    GIT_DEPTH: "0"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # The widget compares a merge request's report with that of its target branch.
    - if: $CI_COMMIT_BRANCH && ($CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true")
  script:
    - pip install "${CUTIDY_WHEEL:?set it to the address of a wheel of cutidy}"
    # Both reports hold all findings, or the widget would call the old ones fixed.
    - cutidy --format=gitlab --output=cutidy.json || [ $? = 1 ]
    - if [ -n "$CI_MERGE_REQUEST_DIFF_BASE_SHA" ]; then cutidy --changed-since="$CI_MERGE_REQUEST_DIFF_BASE_SHA"; fi
  artifacts:
    when: always
    reports:
      codequality: cutidy.json
