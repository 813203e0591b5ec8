# A crash or a hang costs one answer.
# RUN: %python %s %t
import os
import signal
import time
from pathlib import Path

from editor import CALL, Editor, create, equal

SOURCE = "#include <cuda_runtime_api.h>\nvoid f() { cudaFree(0); }\n"
ENDLESS = "".join(f"#define M{level + 1} M{level} M{level}\n" for level in range(60)) + "#define M0\nM60\n"
create({"a.cpp": SOURCE})
editor = Editor().start()
editor.open("a.cpp")
editor.shows("a.cpp", (2, CALL))


def recovers():
    editor.change("a.cpp", SOURCE + "\n" * editor.versions["a.cpp"])
    editor.comes_to_show("a.cpp", (2, CALL))


def runs(process):
    try:
        return ") Z" not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


def wait_for_the_end_of(processes):
    deadline = time.monotonic() + 30
    while any(map(runs, processes)):
        assert time.monotonic() < deadline, "a process is left behind"
        time.sleep(0.05)


for crashing in (SOURCE + "#pragma clang __debug crash\n", "#pragma clang __debug crash\n" + SOURCE):
    editor.change("a.cpp", crashing)
    [problem] = editor.diagnostics("a.cpp")
    assert "a.cpp was not analysed" in problem["message"] and "crashed" in problem["message"], problem
    recovers()

# The next edit cancels a parse that would never end. Requests are answered meanwhile.
for endless in (SOURCE + ENDLESS, ENDLESS + SOURCE):
    editor.change("a.cpp", endless)
    time.sleep(0.3)
    equal(editor.actions("a.cpp", 2), [])
    recovers()

# The paused parser, then the analyst.
for generation in (2, 1):
    victim = editor.processes()[generation]
    os.kill(victim, signal.SIGKILL)
    wait_for_the_end_of([victim])
    # The edit that meets the dead process is the one answer that is lost.
    editor.change("a.cpp", SOURCE)
    editor.diagnostics("a.cpp")
    recovers()

children = editor.processes()[1:]
equal(editor.stop(), 0)
wait_for_the_end_of(children)
