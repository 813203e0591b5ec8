"""Saves one source in many ways, and expects its fix to be saved in the same way."""

import shutil
import subprocess
import sys
from pathlib import Path

tool, work = sys.argv[1], Path(sys.argv[2])
BEFORE = b"""#include <cuda_runtime_api.h> /* @ */
#define BLOCK(x) { if ((x) != cudaSuccess) throw 1; }
struct S { ~S() { /* @ */ cudaSetDevice(0); } };
void f(int n) {
  if (n) // @.
    cudaSetDevice(n + /* @ */
                  1); // @.
  else
    --n;
  cudaSet\\
Device(2); }
"""
AFTER = b"""#include <cuda_runtime_api.h> /* @ */
#include "cutidy/check.h"
#define BLOCK(x) { if ((x) != cudaSuccess) throw 1; }
struct S { ~S() { /* @ */ CUTIDY_REPORT(cudaSetDevice(0)); } };
void f(int n) {
  if (n) { // @.
    BLOCK(cudaSetDevice(n + /* @ */
                        1)); // @.
  } else
    --n;
  BLOCK(cudaSet\\
Device(2)); }
"""
WAYS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "mixed": lambda text: text.replace(b"@.\n", b"@.\r\n"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "latin-1": lambda text: text.replace(b"@", "größe".encode("latin-1")),
    "gbk": lambda text: text.replace(b"@", "显存".encode("gbk")),
    "shift-jis": lambda text: text.replace(b"@", "表示能".encode("shift_jis")),
    "controls": lambda text: text.replace(b"@", b"\x0c\x1b\x7f"),
    "no final newline": lambda text: text.rstrip(),
    'é $x "quoted" \\ 100%': lambda text: text,
}


def project(name):
    folder = work / name
    folder.mkdir(parents=True)
    for way, save in WAYS.items():
        (folder / f"{way}.cpp").write_bytes(save(BEFORE))
    return folder


def verify(folder):
    for way, save in WAYS.items():
        found = (folder / f"{way}.cpp").read_bytes()
        assert found == save(AFTER), f"{folder.name}, {way}: {found!r}"


shutil.rmtree(work, ignore_errors=True)
fixed, patched = project("fixed"), project("patched")
subprocess.run([tool, "--root=.", "--fix"], cwd=fixed, check=True)
verify(fixed)
patch = subprocess.run([tool, "--root=.", "--diff"], cwd=patched, stdout=subprocess.PIPE, check=False).stdout
subprocess.run(["git", "apply", "--whitespace=nowarn"], cwd=patched, input=patch, check=True)
verify(patched)
assert (patched / "cutidy/check.h").read_bytes() == (fixed / "cutidy/check.h").read_bytes()
