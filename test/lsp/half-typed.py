# While typing has broken the syntax, no new finding appears.
# RUN: %python %s %t
from editor import CALL, Editor, create, equal, places

create({"a.cpp": "#include <cuda_runtime_api.h>\nvoid f(void *p) {\n  cudaFree(p);\n}\n"})
editor = Editor().start()
editor.open("a.cpp")
editor.shows("a.cpp", (3, CALL))

line = "if (cudaFreeHost(p) != cudaSuccess) return;"
original = editor.texts["a.cpp"]
for length in range(1, len(line) + 1):
    editor.change("a.cpp", original.replace("  cudaFree", f"  {line[:length]}\n  cudaFree"))
    shown = places(editor.diagnostics("a.cpp"))
    assert shown in ([], [(4, CALL)]), (line[:length], shown)
editor.shows("a.cpp", (4, CALL))

# An automatic save does not say that the text is finished. The user's does.
editor.change("a.cpp", original + "void g() { cudaSetDevice(0); }\nint broken = ;\n")
editor.save("a.cpp", reason=2)
editor.shows("a.cpp", (3, CALL))
editor.save("a.cpp")
editor.comes_to_show("a.cpp", (3, CALL), (5, CALL))

# An error that was saved holds nothing back.
editor.replace("a.cpp", "void g", "void h() { cudaSetDevice(1); }\nvoid g")
editor.shows("a.cpp", (3, CALL), (5, CALL), (6, CALL))
equal(editor.stop(), 0)
