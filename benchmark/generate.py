"""Writes a project of any size, to measure how time and memory grow with it."""

import argparse
import json
from pathlib import Path

HEADER = """\
#pragma once
#include <cuda_runtime_api.h>
#include <stdlib.h>
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
static inline void wait_for_gpu(void) { cudaDeviceSynchronize(); }
"""
# Each group of units has a launch that another file checks, a launch that none does, and a discarded call.
KERNELS = """\
#include "gpu.h"
static __global__ void scale(float *x) {{ x[threadIdx.x] *= 2; }}
void checked_{n}(float *x) {{ scale<<<1, 32>>>(x); }}
void unchecked_{n}(float *x) {{ scale<<<1, 32>>>(x); }}
"""
CALLER = """\
#include "gpu.h"
void checked_{n}(float *x), unchecked_{n}(float *x);
void step_{n}(float *x) {{
  checked_{n}(x);
  CHECK(cudaGetLastError());
  cudaMemset(x, 0, 128);
  unchecked_{n}(x);
}}
"""
PLAIN = "int plain_{n}(int x) {{ return x + {n}; }}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gpu-units", type=int, required=True, help="half are .cu and half .cpp")
    parser.add_argument("--plain-units", type=int, default=0, help="with no GPU code")
    options = parser.parse_args()

    sources = {f"plain/p{n}.c": PLAIN.format(n=n) for n in range(options.plain_units)}
    for n in range(options.gpu_units // 2):
        sources[f"gpu/kernels{n}.cu"] = KERNELS.format(n=n)
        sources[f"gpu/step{n}.cpp"] = CALLER.format(n=n)
    folder: Path = options.folder.resolve()
    database = [{"directory": str(folder), "file": name, "command": f"nvcc -c {name}"} for name in sources]
    for name, text in {**sources, "gpu/gpu.h": HEADER, "compile_commands.json": json.dumps(database)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


if __name__ == "__main__":
    main()
