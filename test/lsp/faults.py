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
    os.kill(editor.processes()[generation], signal.SIGKILL)
    recovers()

children = editor.processes()[1:]
equal(editor.stop(), 0)


def runs(process):
    try:
        return ") Z" not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


deadline = time.monotonic() + 30
while any(map(runs, children)):
    assert time.monotonic() < deadline, "the server has left processes behind"
    time.sleep(0.05)
