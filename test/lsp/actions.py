# RUN: %python %s %t
# RUN: %cxx -fsyntax-only %t/a.cpp %t/b.cpp
import subprocess

from editor import CALL, Editor, create, equal, folder

SOURCE = """#include <cuda_runtime_api.h>
void f(void *p, bool b) {
  /* 😀 */ cudaMemset(p, 0, 4);
  if (b)
    cudaSetDevice(0);
  cudaFree(p);
}
"""
create({"a.cpp": "", "b.cpp": SOURCE})
editor = Editor().start()
editor.open("a.cpp", SOURCE)
editor.shows("a.cpp", (3, CALL), (5, CALL), (6, CALL))
equal(editor.actions("a.cpp", 2), [])
offered = editor.actions("a.cpp", 3)
equal([action.get("isPreferred", False) for action in offered], [True, False, False, False])
assert not (folder / "cutidy").exists()

# The editor also sends the diagnostics of other servers, in any form that the protocol allows.
start = {"line": 2, "character": 0}
foreign = {"range": {"start": start, "end": start}, "message": "", "code": 7, "severity": 1, "source": None}
for more in ({}, {"category": 3}, {"relatedInformation": [{"location": {"uri": "jar:///a", "range": {}}}]}):
    equal(editor.actions("a.cpp", 3, diagnostics=[foreign | more], only=None), offered)

equal(editor.choose("a.cpp", 3, "CUTIDY_CHECK").get("error"), None)
included = SOURCE.replace("api.h>\n", 'api.h>\n#include "cutidy/check.h"\n')
equal(
    editor.texts["a.cpp"].split(), included.replace("cudaMemset(p, 0, 4)", "CUTIDY_CHECK(cudaMemset(p, 0, 4))").split()
)
assert (folder / "cutidy/check.h").exists()
equal((folder / "a.cpp").read_text(), "")
# An action that was offered for other text is refused.
equal(editor.perform(offered[0])["error"]["code"], -32801)

# Fixing on save does not wait for the diagnostics, and gives what --fix gives.
editor.change("a.cpp", SOURCE)
[action] = editor.actions("a.cpp", 1, only=["source.fixAll"])
editor.perform(action)
editor.shows("a.cpp")
subprocess.run(["cutidy", "--fix", "b.cpp"], cwd=folder, check=True)
equal(editor.texts["a.cpp"], (folder / "b.cpp").read_text())
editor.save("a.cpp")

editor.change("a.cpp", SOURCE.replace("\n", "\r\n"))
editor.choose("a.cpp", 3, "(void)")
editor.choose("a.cpp", 5, "NOLINT")
editor.shows("a.cpp", (7, CALL))
assert "*/ (void)cudaMemset" in editor.texts["a.cpp"]
assert f"(b)\r\n    // NOLINTNEXTLINE({CALL})\r\n    cudaSetDevice" in editor.texts["a.cpp"]

# (void) is not offered where it would not compile, and NOLINT keeps other comments in force.
editor.change(
    "a.cpp",
    """#include <cuda_runtime_api.h>
#define DROP(p) do { cudaFree(p); } while (0)
void f(void *p) {
  // NOLINTNEXTLINE(other)
  DROP(p);
  p ? cudaSuccess : cudaFree(p);
}
""",
)
editor.shows("a.cpp", (5, CALL), (6, CALL))
for line in (5, 6):
    assert not any("(void)" in action["title"] for action in editor.actions("a.cpp", line))
editor.choose("a.cpp", 5, "NOLINT")
editor.shows("a.cpp", (6, CALL))
assert f"NOLINTNEXTLINE({CALL}, other)" in editor.texts["a.cpp"]

# An edit that the editor refuses is no success.
editor.change("a.cpp", SOURCE)
for answer, reason in (
    ({"result": {"applied": False, "failureReason": "read-only"}}, ": read-only"),
    ({"error": {"code": -32601, "message": "unknown"}}, ""),
):
    editor.answer_edit = lambda _, answer=answer: answer
    equal(editor.choose("a.cpp", 3, "CUTIDY_CHECK")["error"]["message"], "the editor did not apply the fix" + reason)
equal(editor.stop(), 0)
