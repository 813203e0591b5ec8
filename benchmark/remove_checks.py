"""Removes some of a project's own error checks, and counts how many cutidy reports and writes back.

    python3 benchmark/remove_checks.py PROJECT [options] [cutidy options] [-- compiler flags]

The work is done on a copy. The checks are found in the text alone, so the sample includes code that cutidy does not
see. A call's check is a statement `NAME(gpuCall(...));`, which becomes `gpuCall(...);`. A launch's check is the
statement after a launch, if that reads the last error, and is deleted. A function loses at most one check.

A check is not sampled if the text shows that the code is correct without it: the function reads the last error again
after the launch, or the next statement does so after a runtime call. A check in a caller or a callee can still make a
miss correct. Without --whole or a compile database, cutidy sees no such check in an unchanged file, so it may report a
launch that it would accept in the whole project.

A sampled check whose call or launch cutidy reports even before the removal is counted apart, as idle. It checks nothing
in the analysed build, so writing it back would mend nothing.
"""

import argparse
import json
import os
import random
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from find_checks import LIBRARY, NEWLINE, Check, Finder, Kind, Source

SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".cu", ".hip", ".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".tpp"}
#: A larger file is generated, such as one that holds a compiled kernel as an array.
MAX_BYTES = 1 << 20
#: A file that does not match is not worth splitting into tokens.
GPU_TEXT = re.compile(rf"({LIBRARY.pattern})\w*\s*[(<]|<< ?<|LastError|LAUNCH_CHECK")
#: These mark a build folder and a virtual environment, whose code is not the project's own.
FOREIGN = {"CMakeCache.txt", "pyvenv.cfg"}
#: Launches are scarcer, so they get the first choice of functions.
KINDS: tuple[Kind, ...] = ("launch", "call")
Outcome = Literal["idle", "reported", "undecided", "missed"]
Findings = list[dict[str, Any]]


@dataclass
class Removal:
    kind: Kind
    file: str
    #: The lines of the call or launch, which the removal does not move.
    line: int
    last_line: int
    removed: str
    #: The innermost #if around it, which is the usual reason for a miss.
    condition: str
    outcome: Outcome = "missed"
    #: The check that --fix wrote, if it wrote one.
    written: str | None = None
    exact: bool = False
    #: Whether it is exact apart from the words of a message, which no tool can know.
    same_check: bool = False


def files_under(root: Path) -> Iterator[Path]:
    """Leaves out symbolic links, which may lead from the copy back into the project."""
    for folder, folders, names in os.walk(root):
        if Path(folder) != root and FOREIGN.intersection(names):
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def read(file: Path) -> str:
    return file.read_bytes().decode("latin-1")


def copy_project(project: Path, copy: Path) -> None:
    shutil.copytree(project, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
    for path in (copy, *copy.rglob("*")):
        if not path.is_symlink():
            path.chmod(path.stat().st_mode | stat.S_IWUSR)


def sample(checks: list[Check], count: int, seed: int) -> list[Check]:
    chosen: dict[tuple[Source, range], Check] = {}
    for kind in KINDS:
        pool = [check for check in checks if check.kind == kind]
        random.Random(seed).shuffle(pool)
        limit = len(chosen) + count
        for check in pool:
            if len(chosen) < limit:
                chosen.setdefault((check.source, check.function), check)
    return list(chosen.values())


def without(source: Source, checks: list[Check]) -> str:
    """The file's text without the checks, and with as many lines as before."""
    text = source.text
    for check in sorted(checks, key=lambda check: -check.anchor):
        whole = source.offsets(check.statement)
        kept = text[source.offsets(check.kept)] + ";" if check.kept else ""
        line_ends = NEWLINE.findall(text[whole])[len(NEWLINE.findall(kept)) :]
        text = text[: whole.start] + kept + "".join(line_ends) + text[whole.stop :]
    return text


def site(check: Check, version: Source) -> tuple[range, range] | None:
    """The call or launch in another version of its file, and the statement where its check belongs."""
    word = check.source.words[check.anchor]
    before, now = check.source.anchors(word), version.anchors(word)
    if len(before) != len(now):
        return None
    statement = version.statement(now[before.index(check.anchor)])
    return statement, statement if check.kind == "call" else version.statement(statement.stop)


def spelling(check: Check, version: Source) -> list[str]:
    if not (found := site(check, version)):
        return []
    first, last = found[0].start, found[1].stop
    # A check that needed new braces is not where the maintainer had it.
    return version.words[first - (version.word(first - 1) == "{") : last]


def without_messages(words: list[str]) -> list[str]:
    return ['""' if word.startswith('"') else word for word in words]


def judge(check: Check, file: str, stripped: Source, fixed: Source, before: Findings, findings: Findings) -> Removal:
    source, found = check.source, site(check, stripped)
    assert found
    first, last = stripped.line(found[0].start), stripped.line(found[0][-1])
    condition = source.conditions[source.tokens[check.anchor].region]
    removal = Removal(check.kind, file, first, last, source.quote(check.statement), condition)

    def at_site(among: Findings, name: str) -> Findings:
        named = (each for each in among if each["check"] == name)
        return [each for each in named if each["file"] == file and first <= each["line"] <= last]

    if at_site(before, f"cuda-unchecked-{check.kind}"):
        removal.outcome = "idle"
    elif hits := at_site(findings, f"cuda-unchecked-{check.kind}"):
        removal.outcome = "reported"
        after = site(check, fixed)
        if after and any(hit["fix"] for hit in hits) and spelling(check, fixed) != spelling(check, stripped):
            removal.written = fixed.quote(after[1])
            written, original = spelling(check, fixed), spelling(check, source)
            removal.exact = written == original
            removal.same_check = without_messages(written) == without_messages(original)
    elif at_site(findings, "cuda-not-analysed"):
        removal.outcome = "undecided"
    return removal


def run_cutidy(command: list[str], copy: Path) -> dict[str, Any]:
    run = subprocess.run(command, cwd=copy, stdout=subprocess.PIPE, check=False)
    try:
        report: dict[str, Any] = json.loads(run.stdout)
    except ValueError:
        report = {}
    # A file that cutidy could not analyse is a result of the benchmark. Any other trouble is not.
    if not report or (run.returncode not in (0, 1) and not report["summary"]["failures"]):
        sys.exit(f"error: status {run.returncode} from {' '.join(command)}")
    return report


def benchmark(options: argparse.Namespace, arguments: list[str], scratch: Path) -> dict[str, Any]:
    files = (file for file in files_under(options.project) if file.suffix in SUFFIXES)
    texts = ((file, read(file)) for file in files if file.stat().st_size <= MAX_BYTES)
    names = {Source(text): str(file.relative_to(options.project)) for file, text in texts if GPU_TEXT.search(text)}
    finder = Finder(names)
    checks = [check for source in names for check in finder.checks(source)]
    eligible = [check for check in checks if not finder.is_covered(check)]
    chosen: dict[Source, list[Check]] = defaultdict(list)
    for check in sample(eligible, options.count, options.seed):
        chosen[check.source].append(check)

    removals: list[Removal] = []
    failures = []
    if chosen:
        copy = options.keep or scratch / "copy" / options.project.name
        copy_project(options.project, copy)
        stripped = {source: Source(without(source, chosen[source])) for source in chosen}
        paths = [] if options.whole else sorted(f"./{names[source]}" for source in chosen)
        command = [options.cutidy, "--quiet", "--format=json", f"--root={copy}", f"--cache-dir={scratch}/cache", *paths]
        before = run_cutidy([*command, *arguments], copy)["findings"]
        for source in chosen:
            (copy / names[source]).write_bytes(stripped[source].text.encode("latin-1"))
        report = run_cutidy([*command, *arguments], copy)
        run_cutidy([*command, "--fix", *arguments], copy)
        failures = report["summary"]["failures"]
        for source in chosen:
            name, fixed = names[source], Source(read(copy / names[source]))
            for check in chosen[source]:
                removals.append(judge(check, name, stripped[source], fixed, before, report["findings"]))
    removals.sort(key=lambda removal: (removal.file, removal.line))

    def counts(*kinds: Kind) -> dict[str, int]:
        removed = [removal for removal in removals if removal.kind in kinds]
        outcomes = [removal.outcome for removal in removed]
        return {
            "found": sum(check.kind in kinds for check in checks),
            "eligible": sum(check.kind in kinds for check in eligible),
            "removed": len(removed),
            **{outcome: outcomes.count(outcome) for outcome in get_args(Outcome)},
            "exact": sum(removal.exact for removal in removed),
            "same_check": sum(removal.same_check for removal in removed),
        }

    return {
        "seed": options.seed,
        "counts": {"calls": counts("call"), "launches": counts("launch"), "all": counts(*KINDS)},
        "removals": [asdict(removal) for removal in removals],
        "failures": failures,
    }


def show(result: dict[str, Any]) -> None:
    print(
        "| checks of | found | eligible | removed | idle | reported | undecided | missed | exact | but for a message |"
    )
    print("|---|" + "--:|" * 9)
    for kind, counts in result["counts"].items():
        print(f"| {kind} | {' | '.join(map(str, counts.values()))} |")
    removals = [Removal(**removal) for removal in result["removals"]]
    groups = {
        "Missed": [removal for removal in removals if removal.outcome == "missed"],
        "Undecided": [removal for removal in removals if removal.outcome == "undecided"],
        "Not written back exactly": [each for each in removals if each.outcome == "reported" and not each.exact],
    }
    for title, group in groups.items():
        if group:
            print(f"\n{title}:")
        for removal in group:
            print(f"{removal.file}:{removal.line}: {removal.kind}: {removal.removed}")
            if removal.outcome == "reported":
                print(f"  --fix wrote {removal.written or 'nothing'}")
            elif removal.condition:
                print(f"  under {removal.condition}")
    for failure in result["failures"]:
        print(f"\ncutidy could not analyse {failure['file']}: {failure['reason']}")


def main() -> None:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("project", type=absolute)
    parser.add_argument("--cutidy", default=str(Path(__file__).resolve().parent.parent / "build/bin/cutidy"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=8, help="the number of checks to remove, of each kind")
    parser.add_argument("--whole", action="store_true", help="analyse the whole project, not only the changed files")
    parser.add_argument("--keep", type=absolute, metavar="DIR", help="make the copy in this new folder, and keep it")
    parser.add_argument("--json", action="store_true", help="print the counts and every removal as JSON")
    # argparse would swallow the "--" that cutidy needs.
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options, arguments = parser.parse_known_args(sys.argv[1:split])
    if not options.project.is_dir():
        sys.exit(f"error: {options.project} is not a folder")
    if options.keep and (options.keep.exists() or options.keep.is_relative_to(options.project)):
        sys.exit("error: --keep needs a new folder outside the project")
    if not (program := shutil.which(options.cutidy)):
        sys.exit(f"error: cannot run {options.cutidy}; build it, or name it with --cutidy")
    options.cutidy = os.path.abspath(program)
    with tempfile.TemporaryDirectory(prefix="cutidy-benchmark-") as scratch:
        result = benchmark(options, arguments + sys.argv[split:], Path(scratch).resolve())
    if options.json:
        print(json.dumps(result, indent=2))
    else:
        show(result)


if __name__ == "__main__":
    main()
