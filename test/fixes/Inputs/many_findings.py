"""Prints a source with COUNT findings, in functions of SIZE findings each."""

import sys

count, size = map(int, sys.argv[1:])
KINDS = [
    "  cudaSetDevice(n);",
    "  if (n)\n    cudaSetDevice(n +\n                  1);\n  else\n    ++n;",
    "  e = cudaSetDevice(n);",
]
print("#include <cuda_runtime_api.h>")
print("#define BLOCK(x) { if ((x) != cudaSuccess) throw 1; }")
for first in range(0, count, size):
    print(f"void f{first}(int n) {{\n  cudaError_t e;")
    for index in range(first, first + size):
        print(KINDS[index % len(KINDS)])
    print("}")
