# Findings follow the unsaved text, at UTF-16 positions.
# RUN: %python %s %t
from editor import CALL, Editor, create, equal, write

create({"a b/é.cpp": "#include <cuda_runtime_api.h>\nvoid f(void *p) {\n}\n"})
name = "a b/é.cpp"
editor = Editor().start()
editor.open(name, "#include <cuda_runtime_api.h>\r\nvoid f(void *p) {\r\n  /* é😀 */ cudaFree(/* 😀 */ p);\r\n}\r\n")
[found] = editor.diagnostics(name)
equal((found["code"], found["source"], found["severity"]), (CALL, "cutidy", 2))
equal(found["range"], {"start": {"line": 2, "character": 12}, "end": {"line": 2, "character": 32}})
assert "cudaFree" in found["message"]


def hover(character):
    at = {"position": {"line": 2, "character": character}}
    return editor.request("textDocument/hover", editor.document(name) | at)["result"]


equal(hover(11), None)
explanation = hover(12)["contents"]["value"]
assert f"cutidy --explain {CALL}" in explanation and len(explanation) > 150, explanation

# Below the first word, above it, and beyond the room that a paused parse has.
editor.replace(name, "{", "{\r\n")
editor.shows(name, (4, CALL))
editor.replace(name, "void f", "#define cudaFree(p) 0\r\nvoid f")
editor.shows(name)
editor.replace(name, "#define", "#define OTHER //")
editor.shows(name, (5, CALL))
editor.replace(name, "{", "{" + "// comment\r\n" * 10000)
editor.shows(name, (10005, CALL))
editor.change(name, "")
editor.shows(name)

# A burst of edits gets fewer answers than edits, and the last one is right.
before = len(editor.received)
for count in range(200):
    editor.change(name, "#include <cuda_runtime_api.h>\nvoid f() {" + "\n" * count + "cudaFree(0); }")
editor.shows(name, (201, CALL))
assert len(editor.received) - before < 100

editor.notify("textDocument/didClose", editor.document(name))
equal(editor.receive()["params"], {"uri": editor.uri(name), "diagnostics": []})

# A new file is analysed once it is on disk.
editor.open("new.c", "#include <cuda_runtime_api.h>\nvoid g(void) { cudaFree(0); }\n")
editor.shows("new.c")
write("new.c", editor.texts["new.c"])
editor.comes_to_show("new.c", (2, CALL))
equal(editor.stop(), 0)
