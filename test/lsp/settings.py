# The database, .cutidy.yaml and the baseline count, and are read again when they change.
# RUN: %python %s %t
import subprocess

from editor import CALL, Editor, create, equal, folder, write, write_database

name = "src/a.cpp"
SOURCE = """#include <cuda_runtime_api.h>
void f() {
  cudaFree(0);
#if LEVEL == 2
  cudaSetDevice(0);
#endif
}
"""
create({name: SOURCE})
editor = Editor().start()
editor.open(name)
editor.shows(name, (3, CALL))

write_database(["nvcc -DLEVEL=2 -c src/a.cpp"])
editor.comes_to_show(name, (3, CALL), (5, CALL))
write(".cutidy.yaml", "ignore-calls: [cudaFree]\n")
editor.comes_to_show(name, (5, CALL))
write_database(["nvcc -DLEVEL=1 -c src/a.cpp"])
editor.comes_to_show(name)

write(".cutidy.yaml", "ignore-call: [cudaFree]\n")
[problem] = editor.diagnostics(name, bool)
assert ".cutidy.yaml:1" in problem["message"] and "ignore-call" in problem["message"], problem

write(".cutidy.yaml", "")
editor.comes_to_show(name, (3, CALL))
subprocess.run(["cutidy", "--write-baseline", "known.json"], cwd=folder, check=True)
write(".cutidy.yaml", "baseline: known.json\n")
editor.comes_to_show(name)
editor.replace(name, "void f", "void g() { cudaFree(0); }\nvoid f")
editor.shows(name, (2, CALL))

write(".cutidy.yaml", "exclude: [src]\n")
editor.comes_to_show(name)
equal(editor.stop(), 0)

# Options count as on the command line.
write(".cutidy.yaml", "")
editor = Editor("--ignore-calls=cudaFree", "--", "-ULEVEL", "-DLEVEL=2").start()
editor.open(name)
editor.shows(name, (5, CALL))
equal(editor.stop(), 0)
