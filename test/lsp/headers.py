# A header is parsed through its includer, and an edit in it reaches the includer.
# RUN: %python %s %t
from editor import CALL, Editor, create, equal, write, write_database

create(
    {
        "include/pool.h": "#pragma once\n#ifdef POOL\ninline void drop(Block p) {\n  cudaFree(p);\n}\n#endif\n",
        "include/result.h": "#define RESULT int\n",
        "a.cpp": '#include <cuda_runtime_api.h>\nusing Block = void *;\n#include "pool.h"\n#include "result.h"\n'
        "RESULT fill();\nvoid f() { fill(); }\n",
    }
)
write_database(["nvcc -DPOOL -Iinclude -c a.cpp"])
editor = Editor().start()
editor.open("include/pool.h")
editor.shows("include/pool.h", (4, CALL))
editor.replace("include/pool.h", "  cudaFree", "\n  cudaFree")
editor.shows("include/pool.h", (5, CALL))

editor.open("a.cpp")
editor.shows("a.cpp")
editor.open("include/result.h")
editor.replace("include/result.h", "int", "cudaError_t")
editor.comes_to_show("a.cpp", (6, CALL))
editor.replace("a.cpp", "void f", "\nvoid f")
editor.shows("a.cpp", (7, CALL))

editor.notify("textDocument/didClose", editor.document("include/result.h"))
editor.comes_to_show("a.cpp")
write("include/result.h", "#define RESULT cudaError_t\n")
editor.comes_to_show("a.cpp", (7, CALL))
equal(editor.stop(), 0)
