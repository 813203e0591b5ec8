"""The harness behind %check: findings, their wording, the fix, the build, a second run.

    // RUN: %check INPUT [--no-fix] [--no-compile] [--dropped-fixes=N] [--prefix=P] [cutidy options] [-- flags]

docs/testing.md describes it.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
from collections import Counter
from pathlib import Path

UNITS = {".c", ".cc", ".cpp", ".cu", ".hip"}
EXPECTATION = re.compile(rb"[ \t]*(?://|/\*) finding: ([\w, -]+?)(?: \*/)?(?=[ \t]*\\?\r?$)")
DIRECTIVE = re.compile(rb"[ \t]*// *(?:RUN|REQUIRES|(?:\w+-)?(?:MESSAGES|SUMMARY|FIXED)[\w{}-]*):[^\r]*")
FINDING = re.compile(r"^(\S.*?):(\d+):\d+: warning: .* \[([\w-]+)\]$", re.MULTILINE)


def parse_arguments():
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--test", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--includes", type=shlex.split, required=True)
    parser.add_argument("--hipcc", type=shlex.split, default=["hipcc"])
    fixing = parser.add_mutually_exclusive_group()
    fixing.add_argument("--no-fix", action="store_true")
    fixing.add_argument("--dropped-fixes", type=int, default=0)
    parser.add_argument("--no-compile", action="store_true")
    parser.add_argument("--prefix", type=lambda name: name and name + "-", default="")
    parser.add_argument("input", type=Path)
    arguments, options = parser.parse_known_args(words[:split])
    arguments.options = options
    arguments.flags = words[split + 1 :]
    return arguments


def read_tree(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def copy_input(source, work):
    shutil.rmtree(work, ignore_errors=True)
    if source.is_dir():
        shutil.copytree(source, work, symlinks=True)
    elif re.search(rb"^(//|#)--- ", source.read_bytes(), re.MULTILINE):
        subprocess.run(["split-file", "--leading-lines", source, work], check=True)
    else:
        work.mkdir(parents=True)
        shutil.copy(source, work)


def rewrite(path, text):
    """A read-only file stays so."""
    mode = path.stat().st_mode
    path.chmod(mode | stat.S_IWUSR)
    path.write_bytes(text)
    path.chmod(mode)


def take_expectations(work):
    """Removes what is meant for the harness from the sources; lines keep their numbers."""
    expected = Counter()
    for name, text in read_tree(work).items():
        lines = text.replace(b"@DIR@", bytes(work)).split(b"\n")
        for number, line in enumerate(lines, 1):
            if match := EXPECTATION.search(line):
                expected.update((name, number, check.strip()) for check in match[1].decode().split(","))
            lines[number - 1] = DIRECTIVE.sub(b"", EXPECTATION.sub(b"", line))
        rewrite(work / name, b"\n".join(lines))
    return expected


def identity(finding):
    """Survives the lines that a fix moves. Identical calls share it, as fixing one renumbers the others."""
    return finding["fingerprint"].rpartition(":")[0]


class Harness:
    def __init__(self, arguments):
        self.arguments = arguments
        self.work = arguments.work

    def run(self, command, folder=None):
        result = subprocess.run(
            command, cwd=folder or self.work, capture_output=True, text=True, errors="replace", check=False
        )
        # lit shows this only when the test fails.
        print(f"$ {shlex.join(command)}\n{result.stdout}{result.stderr}", flush=True)
        return result

    def cutidy(self, *mode):
        flags = ["--", *self.arguments.flags] if self.arguments.flags else []
        result = self.run(["cutidy", "--root=.", *mode, *self.arguments.options, *flags])
        found = Counter((name, int(line), check) for name, line, check in FINDING.findall(result.stdout))
        if result.returncode not in (0, 1):
            sys.exit(f"error: cutidy ended with status {result.returncode}")
        return result, found

    def json_findings(self, *mode):
        return json.loads(self.cutidy("--format=json", *mode)[0].stdout)["findings"]

    def file_check(self, kind, text):
        prefix = self.arguments.prefix + kind
        if not re.search(rf"(?<![\w-]){prefix}[\w{{}}-]*:".encode(), self.arguments.test.read_bytes()):
            return
        command = ["FileCheck", self.arguments.test, f"--check-prefix={prefix}", "--allow-empty"]
        if subprocess.run(command, input=text, check=False).returncode:
            sys.exit(f"error: the {prefix} lines do not match")

    def check_findings(self, expected):
        result, found = self.cutidy()
        problems = [("missing", place) for place in (expected - found).elements()]
        problems += [("unexpected", place) for place in (found - expected).elements()]
        if problems:
            sys.exit("\n".join(f"error: {name}:{line}: {what} {check}" for what, (name, line, check) in problems))
        if result.returncode != bool(found):
            sys.exit(f"error: status {result.returncode} with {found.total()} findings")
        if self.cutidy("--no-shortcuts")[0].stdout != result.stdout:
            sys.exit("error: the findings or their fixes differ with --no-shortcuts")
        self.file_check("MESSAGES", result.stdout.encode())
        self.file_check("SUMMARY", result.stderr.encode())

    def compile_commands(self, changed):
        """What builds the changed files; a changed header may be in any unit."""
        units = [name for name in read_tree(self.work) if Path(name).suffix in UNITS]
        if changed <= set(units):
            units = sorted(changed)
        database = self.work / "compile_commands.json"
        if database.exists():
            for entry in json.loads(database.read_text()):
                folder = self.work / entry["directory"]
                if any((folder / entry["file"]).samefile(self.work / name) for name in units):
                    yield entry.get("arguments") or shlex.split(entry["command"]), folder
            return
        for name in units:
            if name.endswith(".cu"):
                compiler = ["nvcc", "-c", "-fdevice-syntax-only", "-o", f"{self.work}.o"]
            elif name.endswith(".hip"):
                compiler = [*self.arguments.hipcc, "-fsyntax-only", "-w"]
            else:
                driver = "gcc" if name.endswith(".c") else "g++"
                compiler = [driver, "-fsyntax-only", *self.arguments.includes]
                compiler += ["-Werror=implicit-function-declaration"] if driver == "gcc" else []
            yield [*compiler, *self.arguments.flags, name], self.work

    def check_dropped(self, offered, left):
        """Only the report from before the fix tells, as the later one withdraws a fix that was given up."""
        fixable = Counter(identity(finding) for finding in offered if finding["fix"])
        unfixable = Counter(identity(finding) for finding in offered if not finding["fix"])
        dropped = (Counter(map(identity, left)) - unfixable) & fixable
        if dropped.total() == self.arguments.dropped_fixes:
            return
        problems = [
            f"{finding['file']}:{finding['line']}: unfixed {finding['check']}"
            for finding in left
            if identity(finding) in dropped
        ]
        problems.append(f"fixable findings left: {dropped.total()}, but --dropped-fixes={self.arguments.dropped_fixes}")
        sys.exit("\n".join(f"error: {problem}" for problem in problems))

    def check_fix(self, expected):
        before = read_tree(self.work)
        offered = []
        if expected:
            offered = self.json_findings()
            self.cutidy("--fix")
        after = read_tree(self.work)
        self.file_check("FIXED", b"".join(b"==> %s <==\n%s" % (name.encode(), after[name]) for name in before))
        changed = {name for name in before if after[name] != before[name]}
        if not changed:
            self.check_dropped(offered, offered)
            return

        left = self.json_findings("--fix")
        if read_tree(self.work) != after:
            sys.exit("error: a second --fix changed the files again")
        # The fix has moved the lines.
        allowed = Counter((name, check) for name, _, check in expected.elements())
        if Counter((finding["file"], finding["check"]) for finding in left) - allowed:
            sys.exit("error: the fix brought a new finding")
        if len(left) == expected.total():
            sys.exit("error: the fix changed the files and removed no finding")
        self.check_dropped(offered, left)

        if not self.arguments.no_compile:
            for command, folder in self.compile_commands(changed):
                if self.run(command, folder).returncode:
                    sys.exit("error: the fixed code does not compile")


def main():
    arguments = parse_arguments()
    os.environ["CUTIDY_ALWAYS_PRECOMPILE"] = "1"
    copy_input(arguments.input, arguments.work)
    expected = take_expectations(arguments.work)
    harness = Harness(arguments)
    harness.check_findings(expected)
    if not arguments.no_fix:
        harness.check_fix(expected)


if __name__ == "__main__":
    main()
