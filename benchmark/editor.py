"""Measures how soon `cutidy lsp` answers an edit, and its memory over many edits.

    python3 benchmark/editor.py [--edits N] [--cutidy PROGRAM] [--clangd PROGRAM]

The peer is clangd on the same edits, with the commands of `cutidy compdb`.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lsp_client import Client

PLAIN = "#include <cstdio>\n#include <vector>\n"
THRUST = PLAIN + "".join(f"#include <thrust/{name}.h>\n" for name in ("device_vector", "reduce", "sort"))
STEP = """
__global__ void scaleN(float *data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    data[i] *= N;
}

cudaError_t stepN(const std::vector<float> &in, float *data) {
  cudaError_t status = cudaMemcpy(data, in.data(), in.size() * 4, cudaMemcpyHostToDevice);
  if (status != cudaSuccess) {
    std::printf("%s\\n", cudaGetErrorString(status));
    return status;
  }
  scaleN<<<64, 256>>>(data, in.size());
  return cudaGetLastError();
}
"""
STEPS = "".join(STEP.replace("N(", f"{n}(").replace("N<", f"{n}<").replace("N;", f"{n};") for n in range(20))
SUM = """
float sum(const std::vector<float> &in) {
  thrust::device_vector<float> data(in.begin(), in.end());
  thrust::sort(data.begin(), data.end());
  return thrust::reduce(data.begin(), data.end());
}
"""
SOURCES = {"plain.cu": PLAIN + STEPS, "thrust.cu": THRUST + STEPS + SUM}
PEER_EDITS = 20


@dataclass
class Measurement:
    opening: float
    edits: list[float]
    megabytes: list[float]


def megabytes(client: Client) -> float:
    """Of all the server's processes, with each shared page counted once."""
    time.sleep(0.2)
    lines = [line for pid in client.processes() for line in Path(f"/proc/{pid}/smaps").read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def measure(command: Sequence[str], folder: Path, name: str, edits: int, is_cutidy: bool) -> Measurement:
    client = Client(folder, command).start()
    start = time.perf_counter()
    client.open(name)
    client.diagnostics(name)
    result = Measurement(time.perf_counter() - start, [], [])
    for count in range(edits):
        cast = "(void)" * (count % 2)
        start = time.perf_counter()
        client.change(name, f"{SOURCES[name]}void choose() {{ {cast}cudaSetDevice({count}); }}\n")
        shown = client.diagnostics(name)
        result.edits.append(time.perf_counter() - start)
        if is_cutidy and [found.get("code") for found in shown] != ([] if cast else ["cuda-unchecked-call"]):
            raise SystemExit(f"wrong diagnostics after edit {count} of {name}: {shown}")
        if count + 1 in (min(10, edits), edits):
            result.megabytes.append(megabytes(client))
        # Between two keys the server has time to tidy up.
        time.sleep(0.03)
    client.stop()
    return result


def describe(server: str, result: Measurement) -> str:
    median, slow = statistics.median(result.edits), statistics.quantiles(result.edits, n=20)[-1]
    return (
        f"  {server:7} open {result.opening * 1000:5.0f} ms; edit: median {median * 1000:.0f} ms,"
        f" 95th percentile {slow * 1000:.0f} ms; memory {result.megabytes[0]:.1f} MB after 10 edits,"
        f" {result.megabytes[-1]:.1f} MB after {len(result.edits)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--cutidy", default="cutidy")
    parser.add_argument("--clangd", default="clangd-22", help="empty for no peer")
    options = parser.parse_args()
    if options.edits < 10:
        parser.error("--edits must be at least 10")
    cutidy = str(Path(options.cutidy).absolute()) if "/" in options.cutidy else options.cutidy

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for name, text in SOURCES.items():
            (folder / name).write_text(text)
        entries = [{"directory": str(folder), "file": name, "command": f"nvcc -c {name}"} for name in SOURCES]
        (folder / "compile_commands.json").write_text(json.dumps(entries))
        (folder / "peer").mkdir()
        (folder / "peer/compile_commands.json").write_bytes(subprocess.check_output([cutidy, "compdb"], cwd=folder))
        peer = [options.clangd, "--compile-commands-dir=peer", "--background-index=0", "--clang-tidy=0", "--log=error"]

        for name, text in SOURCES.items():
            print(f"{name}, {len(text.splitlines())} lines")
            own = measure([cutidy, "lsp", "--no-cache"], folder, name, options.edits, is_cutidy=True)
            print(describe("cutidy", own), flush=True)
            if options.clangd:
                other = measure(peer, folder, name, PEER_EDITS, is_cutidy=False)
                print(describe("clangd", other))
                ratio = statistics.median(own.edits) / statistics.median(other.edits)
                print(f"  cutidy takes {ratio:.2f} of clangd's time for an edit", flush=True)


if __name__ == "__main__":
    main()
