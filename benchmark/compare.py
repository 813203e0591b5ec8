"""Runs cutidy and clang-tidy on one project, and prints how they compare.

    python3 benchmark/compare.py [options] [-p BUILD] [PATH...]

What is no option of this script goes to cutidy. docs/evaluation.md describes the method.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

PEER_OPTIONS = ["--quiet", "--config={Checks: '-*,bugprone-unused-return-value'}"]
REPEATS = 3


@dataclass
class Run:
    status: int
    output: bytes
    cpu: float
    wall: float
    #: The peak of all its processes together.
    megabytes: float


def kilobytes_of_tree(pid: int) -> int:
    """Of a process and its descendants, with each page that they share counted once."""
    try:
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        children = [
            int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()
        ]
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return own + sum(map(kilobytes_of_tree, children))


def peak_megabytes(pid: int, has_ended: Event) -> float:
    peak = 0
    while not has_ended.wait(0.1):
        peak = max(peak, kilobytes_of_tree(pid))
    return peak / 1024


def measure(command: list[str]) -> Run:
    start, has_ended = time.monotonic(), Event()
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child,
        ThreadPoolExecutor() as pool,
    ):
        assert child.stdout
        sampled = pool.submit(peak_megabytes, child.pid, has_ended)
        output = child.stdout.read()
        has_ended.set()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    cpu = usage.ru_utime + usage.ru_stime
    return Run(child.returncode, output, cpu, time.monotonic() - start, max(sampled.result(), usage.ru_maxrss / 1024))


@contextmanager
def edited(file: Path, note: int) -> Iterator[None]:
    text, times = file.read_bytes(), file.stat()
    try:
        file.write_bytes(text + b"\n// benchmark %d\n" % note)
        yield
    finally:
        file.write_bytes(text)
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


class Benchmark:
    def __init__(self, options: argparse.Namespace, project: list[str], scratch: Path) -> None:
        self.options = options
        self.project = project
        self.scratch = scratch

    def cutidy(self, *mode: str, jobs: int = 0) -> Run:
        command = [self.options.cutidy, f"-j{jobs or self.options.jobs}", *mode, *self.project]
        run = measure(command)
        if run.status not in (0, 1):
            sys.exit(f"error: status {run.status} from {' '.join(command)}")
        return run

    def cached(self) -> Run:
        return self.cutidy(f"--cache-dir={self.scratch}/cache")

    def translate(self) -> list[str]:
        """Writes the commands for clang-tidy, and returns their files."""
        command = [self.options.cutidy, "compdb", "--quiet", f"--cache-dir={self.scratch}/headers", *self.project]
        database = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if database.returncode:
            sys.exit(database.returncode)
        (self.scratch / "compile_commands.json").write_bytes(database.stdout)
        return sorted({entry["file"] for entry in json.loads(database.stdout)})

    def clang_tidy(self, files: list[str]) -> list[Run]:
        command = [self.options.clang_tidy, *PEER_OPTIONS, "-p", str(self.scratch)]
        with ThreadPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(lambda file: measure([*command, file]), files))

    def after_edit(self, file: Path) -> float:
        times = []
        for note in range(REPEATS):
            with edited(file, note):
                times.append(self.cached().cpu)
        return statistics.median(times)

    def fix_and_undo(self, patch: bytes) -> Run:
        subprocess.run(["git", "apply", "--check", "--allow-empty"], input=patch, check=True)
        run = self.cutidy("--fix", f"--cache-dir={self.scratch}/fix-cache")
        subprocess.run(["git", "apply", "--reverse", "--allow-empty"], input=patch, check=True)
        return run

    def run(self) -> None:
        files = self.translate()
        peers = self.clang_tidy(files)
        peer_cpu = sum(run.cpu for run in peers)
        peer_memory = max(run.megabytes for run in peers)
        print(f"{len(files)} files; clang-tidy has errors in {sum(run.status != 0 for run in peers)}\n")
        print("| case | clang-tidy | cutidy | ratio |\n|---|---|---|---|")

        def row(case: str, cpu: float) -> None:
            print(f"| {case} | {peer_cpu:.1f} s | {cpu:.2f} s | {peer_cpu / cpu:.1f}× |", flush=True)

        cold = self.cached()
        row("cold, CPU time", cold.cpu)
        reports = [cold, *(self.cached() for _ in range(REPEATS))]
        row("warm, nothing changed", statistics.median(run.cpu for run in reports[-REPEATS:]))
        if not self.options.no_edit:
            by_cost = [file for _, file in sorted(zip((run.cpu for run in peers), files, strict=True))]
            choice = [file for file in by_cost if file.endswith(".cu")] or by_cost
            middling = Path(choice[len(choice) // 2])
            row(f"warm, {middling.name} edited", self.after_edit(middling))
        memory = cold.megabytes / self.options.jobs
        print(
            f"| memory for each worker | {peer_memory:.0f} MB | {memory:.0f} MB | {memory / peer_memory:.2f} |",
            flush=True,
        )
        patch = self.cutidy("--diff", f"--cache-dir={self.scratch}/diff-cache")
        print(f"| cold --diff, against cold | | {patch.cpu:.2f} s | {patch.cpu / cold.cpu:.2f} |", flush=True)
        if self.options.time_fix:
            fix = self.fix_and_undo(patch.output)
            print(f"| cold --fix, against cold | | {fix.cpu:.2f} s | {fix.cpu / cold.cpu:.2f} |", flush=True)

        if self.options.scaling:
            one, two = (self.cutidy("--no-cache", jobs=jobs) for jobs in (1, 2))
            print(f"| wall time, -j1 and -j2 | | {one.wall:.1f} s, {two.wall:.1f} s | {one.wall / two.wall:.2f}× |")
            reports += [one, two]
        if self.options.verify:
            reports.append(self.cutidy("--no-shortcuts"))
            row("--no-shortcuts, CPU time", reports[-1].cpu)
        if any(run.output != cold.output for run in reports):
            sys.exit("error: cutidy's reports differ")
        print(f"\nAll {len(reports)} reports are the same, with {cold.output.count(b': warning: ')} findings.")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("--cutidy", default=str(Path(__file__).resolve().parent.parent / "build/bin/cutidy"))
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="for both tools")
    parser.add_argument("--scaling", action="store_true", help="also time one worker against two")
    parser.add_argument("--verify", action="store_true", help="also compare with the report of --no-shortcuts")
    parser.add_argument("--time-fix", action="store_true", help="also time --fix, and undo it; run in the root")
    parser.add_argument("--no-edit", action="store_true", help="skip the case that edits a file and restores it")
    options, project = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="cutidy-benchmark-") as scratch:
        Benchmark(options, project, Path(scratch)).run()


if __name__ == "__main__":
    main()
