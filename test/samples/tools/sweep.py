"""Fails each GPU call and launch of a program in turn, before and after its fix.

Exits with 1 unless the fixed program reports every failure, at the right line.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from sample import PLACE

LAUNCH = r"_*cudaLaunchKernel"
LEGACY_CUBLAS = r"cublas(?!Shutdown)[SDCZ][a-z0-9]+"
# These only read or describe an error.
NOT_FAILED = r"\w+(GetLastError|PeekAtLastError|GetError|GetErrorName|GetErrorString)"
# The first pattern that a function matches gives its result type, how it fails, and what else a success does.
FAILURES = [
    (rf"{LAUNCH}|cuda[A-Z]\w+", "int", "fail_runtime()", ""),
    (r"cu[A-Z]\w+", "int", "999", ""),
    (LEGACY_CUBLAS, "double", "fail_legacy_cublas()", "legacy_error = 0"),
    (r"cublas\w+", "int", "13", ""),
    (r"cufft\w+", "int", "6", ""),
    (r"nvrtc\w+", "int", "11", ""),
]


@dataclass
class Run:
    calls: list[str]
    frames: list[str]
    status: int
    output: str
    errors: str


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def build_shim(folder):
    forwards = []
    for name in re.findall(r" U (\w+)", output_of("nm", "-D", folder / "program")):
        row = next((row for row in FAILURES if re.fullmatch(row[0], name)), None)
        if row and not re.fullmatch(NOT_FAILED, name):
            forwards.append(f"FORWARD({row[1]}, {name}, {row[2]}, {row[3]})\n")
    (folder / "functions.inc").write_text("".join(forwards))
    source = Path(__file__).with_name("shim.c")
    subprocess.run(["gcc", "-shared", "-fPIC", f"-I{folder}", source, "-o", folder / "shim.so", "-ldl"], check=True)


def run(folder, fault):
    log = folder / f"fault-{fault}.log"
    log.write_text("")
    shim = {"LD_PRELOAD": str(folder / "shim.so"), "FAULT_AT": str(fault), "FAULT_LOG": str(log)}
    done = subprocess.run([folder / "program"], env=os.environ | shim, capture_output=True, text=True, timeout=300)
    calls = re.findall(r"call (\w+)", log.read_text())
    return Run(calls, re.findall(r"0x\w+", log.read_text()), done.returncode, done.stdout, done.stderr)


def right_places(folder, function, frames):
    """The lines of the program's own files through which the failed call was made."""
    places = set()
    for name, line in PLACE.findall(output_of("addr2line", "-e", folder / "program", *frames)):
        if not (folder / name).exists():
            continue
        is_launch = re.fullmatch(LAUNCH, function)
        text = (folder / name).read_text().splitlines()[int(line) - 1]
        if is_launch and "<<<" not in text:
            continue
        places.add((name, int(line)))
        if is_launch or re.fullmatch(LEGACY_CUBLAS, function):
            # These return no status, so their check is the next statement.
            return places | {(name, int(line) + 1)}
        if not text.lstrip().startswith("return "):
            return places
    return places


def outcome(folder, clean, fault):
    result = run(folder, fault)
    assert result.frames, f"{folder}: call {fault} was not reached"
    function = result.calls[fault - 1]
    if place := PLACE.search(result.errors):
        right = (place[1], int(place[2])) in right_places(folder, function, result.frames)
        kind = "right line" if right else "other line"
    elif result.status != 0:
        kind = "crash"
    else:
        kind = "unnoticed" if result.output == clean.output else "unnoticed, wrong result"
    if folder.name == "after" and kind != "right line":
        print(f"call {fault}, {function}: {kind}\n{result.errors}", file=sys.stderr)
    return kind


def sweep(folder):
    build_shim(folder)
    clean = run(folder, 0)
    assert clean.calls and clean.status == 0 and not clean.errors, clean
    with ThreadPoolExecutor(4) as pool:
        return clean, Counter(pool.map(lambda fault: outcome(folder, clean, fault), range(1, len(clean.calls) + 1)))


def main():
    work = Path(sys.argv[1]).resolve()
    (before, unfixed), (after, fixed) = sweep(work / "before"), sweep(work / "after")
    assert (before.calls, before.output) == (after.calls, after.output), "the fix changed a successful run"
    for name, kinds in ("before", unfixed), ("after", fixed):
        wrong = kinds["unnoticed, wrong result"]
        print(
            f"{name}: {len(after.calls)} faults, {kinds['unnoticed'] + wrong} unnoticed ({wrong} with a wrong result), "
            f"{kinds['crash']} crashed, {kinds['other line']} blamed on another line, "
            f"{kinds['right line']} reported at the right line"
        )
    return 0 if fixed["right line"] == len(after.calls) else 1


if __name__ == "__main__":
    sys.exit(main())
