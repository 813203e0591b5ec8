# A launch is judged by its callers in other files, open or not, with a database or without.
# RUN: %python %s %t
from editor import LAUNCH, Editor, command_line, create, equal, write, write_database

WAIT = "return cudaDeviceSynchronize()"
UNCHECKED = "#include <cuda_runtime_api.h>\nvoid start();\nint main() {\n  start();\n  " + WAIT + ";\n}\n"
CHECKED = UNCHECKED.replace(WAIT, WAIT + " || cudaGetLastError()")

for has_database in (True, False):
    create({"gpu/start.cu": "__global__ void k() {}\nvoid start() {\n  k<<<1, 1>>>();\n}\n", "app/main.cpp": UNCHECKED})
    if has_database:
        write_database(["nvcc -arch=sm_80 -c gpu/start.cu", "nvcc -c app/main.cpp"])
    editor = Editor().start()
    editor.open("gpu/start.cu")
    [found] = editor.diagnostics("gpu/start.cu")
    [expected] = command_line(".")
    equal((found["code"], found["message"]), (LAUNCH, expected["message"]))
    related = found["relatedInformation"]
    equal(
        [
            (note["location"]["uri"], note["location"]["range"]["start"]["line"] + 1, note["message"])
            for note in related
        ],
        [(editor.uri(note["file"]), note["line"], note["message"]) for note in expected["notes"]],
    )
    assert editor.uri("app/main.cpp") in [note["location"]["uri"] for note in related]

    editor.open("app/main.cpp")
    editor.change("app/main.cpp", CHECKED)
    editor.comes_to_show("gpu/start.cu")
    # Closing drops the unsaved check.
    editor.notify("textDocument/didClose", editor.document("app/main.cpp"))
    editor.comes_to_show("gpu/start.cu", (3, LAUNCH))
    write("app/main.cpp", CHECKED)
    editor.comes_to_show("gpu/start.cu")

    editor.replace("gpu/start.cu", "}\nvoid start", "}\nvoid lone() { k << <1, 1 >> > (); }\nvoid start")
    editor.shows("gpu/start.cu", (2, LAUNCH))
    equal(editor.stop(), 0)
