"""risky_project.py FOLDER SEED COUNT writes a project; --compare A B requires the planted findings in both reports."""

import json
import random
import sys
from pathlib import Path

HEADERS = ["algorithm", "deque", "map", "memory", "thread", "vector"]
# Each piece has one finding, on its last line. @ stands for a number that makes its names unique.
HOST = [
    "void plain@() { cudaFree(0); }",
    "struct Item@ { cudaError_t end() const; };\n"
    "void sorts@(Item@ *p) { std::for_each(p, p + 1, [](auto &item) { item.end(); }); }",
    "struct Key@ { cudaError_t sync() const; };\ntemplate <class T> bool operator<(const T &, const Key@ &);\n"
    "Key@ *least@(Key@ *p) { return std::min_element(p, p + 2); }\n"
    "template <class T> bool operator<(const T &key, const Key@ &) { key.sync(); return true; }",
    "template <class T> struct Box@ { T value; ~Box@(); };\nstruct Part@ { cudaError_t drop(); };\n"
    "void boxes@() { std::vector<Box@<Part@>> all(1); }\n"
    "template <class T> Box@<T>::~Box@() { value.drop(); }",
]
DEVICE = [
    "struct Calls@ { cudaError_t (*each[2])(int); };\n__global__ void table@(Calls@ calls) { calls.each[0](1); }",
    "__global__ void foreign@() { vendor::release(0); }",
    "__global__ void functor@() { vendor::Closer()(0); }",
    "__global__ void child@() {}\n__global__ void parent@() { child@<<<1, 1>>>(); }",
]
# Each is the name of something in a header that only other files include.
CLASHES = ["map", "deque", "thread"]
SYSTEM = """namespace vendor {
__device__ cudaError_t release(void *);
struct Closer { __device__ cudaError_t operator()(int); };
}
"""


def write_unit(folder, number, draw):
    is_cuda = draw.random() < 0.5
    lines = ['#include "absent.h"'] if draw.random() < 0.4 else []
    lines += ["#include <cuda_runtime_api.h>", "#include <vendor.h>" if is_cuda else ""]
    if draw.random() < 0.25:
        name = draw.choice(CLASHES)
        lines += ["#include <utility>", "using namespace std;", f"struct {name} {{ cudaError_t go(); }};"]
        lines.append(f"void clash{number}() {{ {name} own; own.go(); }} // planted")
    else:
        lines += [f"#include <{name}>" for name in draw.sample(HEADERS, len(HEADERS))]
        piece = draw.choice(DEVICE + HOST[:1] if is_cuda else HOST)
        lines.append(piece.replace("@", str(number)) + " // planted")
    (folder / f"unit{number}.{'cu' if is_cuda else 'cpp'}").write_text("\n".join(lines) + "\n")


def compare(quick, full):
    quick, full = (json.loads(Path(report).read_text())["findings"] for report in (quick, full))
    assert quick == full, [finding for finding in quick + full if finding not in quick or finding not in full]
    planted = sum(path.read_text().count("// planted") for path in Path().glob("unit*"))
    assert len(full) == planted, (len(full), planted)


if sys.argv[1] == "--compare":
    compare(*sys.argv[2:])
else:
    top = Path(sys.argv[1])
    for part in ("project", "system"):
        (top / part).mkdir(parents=True)
    (top / "system/vendor.h").write_text(SYSTEM)
    generator = random.Random(int(sys.argv[2]))
    for index in range(int(sys.argv[3])):
        write_unit(top / "project", index, generator)
