"""Writes a program that no tool gets through by listing paths: large_programs.py FOLDER SIZE"""

import sys
from pathlib import Path

FINDING = "// finding: cuda-unchecked-launch"
PRELUDE = "static __global__ void step() {}\nbool unknown();\nvoid use(cudaError_t);\n"


def branches(size):
    yield "cudaError_t branches(int n, bool *on) {"
    yield f"step<<<1, 1>>>(); {FINDING}"
    yield "cudaError_t status = cudaFree(on);"
    for index in range(size):
        yield f"if (on[{index % 50}]) use(cudaSuccess);"
    yield "use(status);"
    yield "if (unknown()) return cudaSuccess;"
    yield "if (n) step<<<1, 1>>>();"
    yield "return n ? cudaGetLastError() : cudaSuccess;"
    yield "}"


def cycle(name, size, mark):
    yield f"void {name}0();"
    for index in reversed(range(size)):
        yield f"void {name}{index}() {{ if (unknown()) {name}{(index + 1) % size}();"
        yield f"step<<<1, 1>>>(); }} {mark}" if index == size // 2 else "}"


def main():
    folder, size = Path(sys.argv[1]), int(sys.argv[2])
    lines = [*branches(size), *cycle("lost", size, FINDING), *cycle("kept", size, "")]
    lines.append("cudaError_t entry() { kept0(); return cudaGetLastError(); }")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "large.cu").write_text(PRELUDE + "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
