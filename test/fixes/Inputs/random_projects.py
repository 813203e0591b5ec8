"""Fixes seeded random projects that have two builds, and makes each of their calls fail in turn."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

BUILDS = [[], ["-DNDEBUG", "-DOTHER"]]
TEST = "do { cudaError_t e_ = (x); if (e_ != cudaSuccess) %s; } while (0)"
CHECKS = [
    f"#define RETURNS(x) {TEST % 'return e_'}",
    f"#define GIVES_FALSE(x) {TEST % 'return false'}",
    f"#define GIVES_UP(x) {TEST % 'return'}",
    f"#define THROWS(x) {TEST % 'throw 1'}",
    f"#define EXITS(x) {TEST % 'exit(3)'}",
    "#define JUMPS(x) do { status = (x); if (status != cudaSuccess) goto done; } while (0)",
    f"#ifndef NDEBUG\n#define DEBUG_ONLY(x) {TEST % 'abort()'}\n#else\n#define DEBUG_ONLY(x) ((void)0)\n#endif",
    f"#ifndef NDEBUG\n#define DEBUG_TESTS(x) {TEST % 'abort()'}\n#else\n#define DEBUG_TESTS(x) (void)(x)\n#endif",
    f"#ifndef OTHER\n#define FIRST_BUILD(x) {TEST % 'abort()'}\n#endif",
]
COMMON = """\
#pragma once
#include <cuda_runtime_api.h>
#include <stdlib.h>
void lock(), unlock(), *take(), release(void *);
#define WIPE(id) cudaSetDevice(id)
"""
HOST = """\
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
static int failing, locks, live;
void lock() { ++locks; }
void unlock() { --locks; }
void *take() { return ++live, &live; }
void release(void *p) { if (p && p != &live) puts("wild"); live -= !!p; }
cudaError_t cudaSetDevice(int id) { printf("%d\\n", id); return id == failing ? cudaErrorInvalidDevice : cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char *cudaGetErrorString(cudaError_t) { return "invalid device"; }
bool run();
int main(int, char **argv) {
  failing = atoi(argv[1]);
  setvbuf(stdout, nullptr, _IONBF, 0);
  try {
    if (!run()) fputs("returned\\n", stderr);
    if (live) puts("leaked");
  } catch (...) {
    fputs("caught\\n", stderr);
  }
  if (locks) puts("locked");
}
"""


class Project:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.macros = []

    def call(self):
        self.count += 1
        name = f"STEP_{self.count}"
        kind = self.random.randrange(5)
        if kind == 0:
            self.macros.append(f"#define {name}() do {{ cudaSetDevice({self.count}); rand(); }} while (0)")
            return f"  {name}();\n"
        if kind == 1:
            return f"#ifndef OTHER\n  cudaSetDevice({self.count});\n#endif\n"
        return f"  {'WIPE' if kind == 2 else 'cudaSetDevice'}({self.count});\n"

    def body(self, depth=0):
        if depth > 1 or self.random.random() < 0.3:
            return self.call()
        inner = self.body(depth + 1) + self.body(depth + 1)
        return self.random.choice(
            [f"  lock();\n{inner}  unlock();\n", f"  {{\n  void *p = take();\n{inner}  release(p);\n  }}\n", inner]
        )

    def function(self, name):
        """Returns the definition, and an expression that is true if a call to it says that all went well."""
        body, kind = self.body() + self.body(), self.random.randrange(5)
        if kind == 0:
            return f"cudaError_t {name}() {{\n{body}  return cudaSuccess;\n}}\n", f"{name}() == cudaSuccess"
        if kind == 1:
            return f"bool {name}() {{\n{body}  return true;\n}}\n", f"{name}()"
        if kind == 2:
            head = f"cudaError_t {name}() {{\n  cudaError_t status = cudaSuccess;\n  void *kept;\n"
            tail = "  if (status) goto done;\ndone:\n  release(kept);\n  return status;\n}\n"
            return f"{head}{body}  kept = take();\n{self.body()}{tail}", f"{name}() == cudaSuccess"
        return f"void {name}(){' noexcept' * (kind == 3)} {{\n{body}}}\n", f"({name}(), true)"

    def write(self, folder):
        definitions, calls = zip(*(self.function(f"f{number}") for number in range(5)), strict=True)
        run = f"bool run() {{ return {' && '.join(calls)}; }}\n"
        (folder / "work.cpp").write_text('#include "common.h"\n' + "".join(definitions) + run)
        checks = self.random.sample(CHECKS, self.random.randint(2, 6))
        (folder / "common.h").write_text(COMMON + "\n".join(checks + self.macros) + "\n")


def build(folder, flags):
    program = work / "program"
    subprocess.run([*compiler, *flags, work / "host.o", folder / "work.cpp", "-o", program], check=True)
    return lambda failing: subprocess.run([program, str(failing)], capture_output=True, text=True, check=False)


def try_seed(seed):
    folder = work / str(seed)
    folder.mkdir()
    Project(seed).write(folder)
    before = [build(folder, flags)(0).stdout for flags in BUILDS]
    fixing = subprocess.run([tool, "--root=.", "--quiet", "--fix"], cwd=folder, stdout=subprocess.PIPE, check=False)
    assert fixing.returncode == 0, fixing.stdout.decode()

    for flags, calls in zip(BUILDS, before, strict=True):
        run = build(folder, flags)
        healthy = run(0)
        assert (healthy.stdout, healthy.stderr, healthy.returncode) == (calls, "", 0), flags
        for failing in calls.split():
            result = run(failing)
            assert result.stderr or result.returncode, f"the failure of call {failing} goes unnoticed with {flags}"
            assert "terminate" not in result.stderr, f"nothing catches the failure of call {failing}"
            assert not {"locked", "leaked", "wild"} & set(result.stdout.split()), (failing, flags, result.stdout)


tool, work, first, count, *compiler = sys.argv[1:]
work = Path(work)
shutil.rmtree(work, ignore_errors=True)
work.mkdir()
subprocess.run([*compiler, "-xc++", "-c", "-", "-o", work / "host.o"], input=HOST.encode(), check=True)
for seed in range(int(first), int(first) + int(count)):
    print("seed", seed, flush=True)
    try_seed(seed)
