"""Prints the function and the check of each finding in the JSON report on standard input, free of any wording."""

import json
import sys

for finding in json.load(sys.stdin)["findings"]:
    print(finding["function"], finding["check"])
