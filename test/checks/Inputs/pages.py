"""Writes the examples of the checks' pages as tests: pages.py FOLDER

The pages come from `cutidy --explain`. A line that a page marks as reported must get that page's
finding, and no other line may get any.
"""

import re
import subprocess
import sys
from pathlib import Path

SUFFIXES = {"c": "c", "cpp": "cpp", "cuda": "cu"}
SECTIONS = ["## Why", "## Example", "## Fix safety"]


def cutidy(*arguments):
    return subprocess.run(["cutidy", *arguments], capture_output=True, text=True, check=True).stdout


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    checks = sorted(set(re.findall(r"cuda-[a-z-]+", cutidy("--list-checks"))))
    for check in checks:
        page = cutidy("--explain", check)
        examples = re.findall(r"^```(c|cpp|cuda)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
        if not all(section in page for section in SECTIONS):
            sys.exit(f"{check}: a page needs the sections {SECTIONS}")
        if ["// reported" in code for _, code in examples] != [True, False]:
            sys.exit(f"{check}: a page needs a faulty example and then a good one")
        for kind, (language, code) in zip(["bad", "good"], examples, strict=True):
            text = code.replace("// reported", f"// finding: {check}")
            (folder / f"{check}-{kind}.{SUFFIXES[language]}").write_text(text)
    print(f"{len(checks)} pages")


if __name__ == "__main__":
    main()
