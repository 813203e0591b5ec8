"""Runs cutidy and the plugin on each test that is one file, and compares places, messages and checks."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

plugin, work, tests = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
RUN = re.compile(r"^// RUN: %check %s(.*)$", re.MULTILINE)
WARNING = re.compile(r"^\S*?([^/\s]+:\d+:\d+: warning: .* \[cuda-[\w-]+\])$", re.MULTILINE)
# What docs/editors.md says that the plugin cannot see.
DIFFERS = re.compile(r"NDEBUG|<< <|< <<|cuda-not-analysed|\"NOLINT|--cuda-path=none")
# How code that Clang refuses gets parsed is the subject of that folder.
OTHER_PARSE = "compile"
HARNESS_OPTIONS = ("--no-", "--dropped-fixes=")


def run(*command):
    return subprocess.run(command, cwd=work, capture_output=True, text=True, errors="replace", check=False).stdout


def findings_of_both(source, words):
    split = words.index("--") if "--" in words else len(words)
    options, flags = [word for word in words[:split] if not word.startswith(HARNESS_OPTIONS)], words[split + 1 :]
    if not all(option.startswith("--checks=") for option in options):
        return None
    shutil.rmtree(work, ignore_errors=True)
    (work / "tidy").mkdir(parents=True)
    shutil.copy(source, work)
    entry = {"directory": str(work), "file": source.name, "arguments": ["nvcc", *flags, "-c", source.name]}
    (work / "compile_commands.json").write_text(json.dumps([entry]))
    (work / "tidy/compile_commands.json").write_text(run("cutidy", "compdb"))
    checks = ["-*,cuda-*,-cuda-late-launch-check"]
    checks += [option.removeprefix("--checks=") for option in options]
    own = run("cutidy", *options, source.name)
    hosted = run("clang-tidy-22", "-p=tidy", f"--load={plugin}", f"--checks={','.join(checks)}", source.name)
    own_findings, hosted_findings = set(WARNING.findall(own)), set(WARNING.findall(hosted))
    # After an error the plugin reports less.
    return own_findings & hosted_findings if "[clang-diagnostic-error]" in hosted else own_findings, hosted_findings


files = findings = differences = 0
for source in sorted(path for suffix in ("c", "cpp", "cu") for path in tests.glob(f"*/*.{suffix}")):
    text = source.read_text(errors="replace")
    line = RUN.search(text)
    if not line or "%" in line[1] or "//--- " in text or source.parent.name == OTHER_PARSE or DIFFERS.search(text):
        continue
    if both := findings_of_both(source, shlex.split(line[1])):
        own, hosted = both
        files += 1
        findings += len(own)
        differences += len(own ^ hosted)
        for finding in sorted(own ^ hosted):
            print(f"only {'cutidy' if finding in own else 'the plugin'}: {source.parent.name}/{finding}")
print(f"{files} files, {findings} findings, {differences} differences")
sys.exit(differences > 0 or findings == 0)
