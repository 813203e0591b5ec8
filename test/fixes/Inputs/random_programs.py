"""Fixes seeded random programs, and compares what they do before and after."""

import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

PRELUDE = """\
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __CUDACC__
static __global__ void kernel(int, int) {}
#else
#define kernel(...) (void)step(-1, __VA_ARGS__)
#endif
static cudaError_t step(int id, int a = 0, int b = 0) { printf("%d %d %d\\n", id, a, b); return cudaSuccess; }
template <int A, int B> cudaError_t both(int id) { return step(id, A, B); }
static unsigned state = 1;
static bool flip() { state = state * 1103515245 + 12345; puts("flip"); return state >> 16 & 1; }
"""
CHECKS = [
    "#define STATEMENT(x) do { cudaError_t e = (x); if (e != cudaSuccess) exit(1); } while (0)",
    "#define BLOCK(x) { cudaError_t n = (x); if (n != cudaSuccess) exit(1); }",
    "#define BARE_IF(x) if ((x) != cudaSuccess) exit(1)",
    "#define RETURNS(x) if ((x) != cudaSuccess) { puts(#x); return; }",
    "#define TWICE(x) if ((x) != cudaSuccess || (x) != cudaSuccess) exit(1)",
    "#define VARIADIC(...) ((__VA_ARGS__) == cudaSuccess ? (void)0 : exit(1))",
    'inline void logs(cudaError_t code) { if (code != cudaSuccess) puts("failed"); }',
]
RUNTIME = """\
#include <cuda_runtime_api.h>
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
"""


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.indent = self.random.choice(["  ", "    ", "\t"])

    def number(self):
        self.count += 1
        return self.count

    def gap(self, depth):
        """What may stand between two tokens."""
        line = "\n" + self.indent * depth
        return self.random.choice([" ", " ", line, line, f" /* c{self.number()} */ ", f" // c{self.number()}{line}"])

    def call(self, depth):
        return self.random.choice(
            [
                f"step({self.number()})",
                f"step({self.number()},{self.gap(depth + 2)}e++, n)",
                f"both<1, 2>({self.number()})",
            ]
        )

    def simple(self, depth):
        call = self.call(depth)
        launch = f"kernel<<<1, 1>>>({self.number()},{self.gap(depth + 2)}++n);"
        branches = f"\n#ifdef OTHER\n(void)step(0);\n#else\n{self.random.choice([launch, call + ';'])}\n#endif\n"
        return self.random.choice(
            [
                f"{call};",
                f"{call}{self.gap(depth)};",
                f"{call}, ++n;",
                f"e = 1, {call};",
                launch,
                launch,
                branches,
                "++e;",
            ]
        )

    def statement(self, depth):
        if depth > 4 or self.random.random() < 0.3:
            return self.simple(depth)

        def body():
            return self.gap(depth + 1) + self.statement(depth + 1)

        def gap():
            return self.gap(depth)

        forms = [
            lambda: f"if (flip()){body()}",
            lambda: f"if (flip()){body()}{gap()}else{body()}",
            lambda: f"for (int i = 0; i < 2; ++i, {self.call(depth)}){body()}",
            lambda: f"while (flip() && flip()){body()}",
            lambda: f"do{body()}{gap()}while (flip() && flip());",
            lambda: f"{{{body()}{body()}{gap()}}}",
            lambda: f"switch (n % 2) {{ case 0:{body()} break; default:{body()}{gap()}}}",
            lambda: f"l{self.number()}:{body()}",
            lambda: f"[&] {{{body()}{gap()}}}();",
            lambda: f"try {{{body()}{gap()}}} catch (...) {{{body()}{gap()}}}",
        ]
        return self.random.choice(forms)()

    def text(self):
        checks = self.random.sample(CHECKS, self.random.randint(0, 2))
        body = "".join(f"\n{self.indent}{self.statement(1)}" for _ in range(25))
        main = "int main() { for (int i = 0; i < 8; ++i) run(i, 2 * i); }\n"
        text = PRELUDE + "\n".join(checks) + f"\nstatic void run(int n, int e) {{{body}\n}}\n" + main
        return text.replace("\n", self.random.choice(["\n", "\r\n"])).encode()


def calls_of(source, *flags):
    """Runs the program on the host, with each launch as a call."""
    host = source.with_name("host.cc.txt")
    host.write_bytes(source.read_bytes().replace(b"<<<1, 1>>>", b""))
    program = work / "program"
    subprocess.run([*compiler, *flags, work / "runtime.o", "-xc++", host, "-o", program], check=True)
    host.unlink()
    return subprocess.run([program], stdout=subprocess.PIPE, check=True).stdout


def cutidy(mode, folder):
    command = [tool, "--root=.", "--quiet", "--checks=-cuda-unawaited-kernel", mode]  # That check has no fix.
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)


def try_seed(seed):
    folder = work / str(seed)
    folder.mkdir()
    source, before = folder / "program.cu", Program(seed).text()
    source.write_bytes(before)
    flags = ["-DOTHER"] * (seed % 3 == 0)
    calls = calls_of(source, *flags)
    patch = cutidy("--diff", folder).stdout
    fixing = cutidy("--fix", folder)
    assert fixing.returncode == 0, fixing.stdout.decode()

    after = source.read_bytes()
    assert after != before
    assert calls_of(source, *flags) == calls
    assert re.findall(rb"\bc\d+\b", after) == re.findall(rb"\bc\d+\b", before)
    assert after.count(b"\r\n") in (0, after.count(b"\n"))
    assert not cutidy("--diff", folder).stdout
    subprocess.run(["git", "apply", "--reverse", "--whitespace=nowarn"], cwd=folder, input=patch, check=True)
    assert source.read_bytes() == before


tool, work, first, count, *compiler = sys.argv[1:]
work = Path(work)
shutil.rmtree(work, ignore_errors=True)
work.mkdir()
subprocess.run([*compiler, "-xc++", "-c", "-", "-o", work / "runtime.o"], input=RUNTIME.encode(), check=True)
for seed in range(int(first), int(first) + int(count)):
    print("seed", seed, flush=True)
    try_seed(seed)
