# A HIP file is analysed as it is edited.
# RUN: %python %s %t
from editor import CALL, Editor, create

text = "#include <hip/hip_runtime.h>\n__global__ void step() {}\nvoid f(void *p) {\n  hipFree(p);\n}\n"
create({"a.hip": text})
editor = Editor().start()
editor.open("a.hip", text)
editor.shows("a.hip", (4, CALL))
editor.replace("a.hip", "hipFree(p)", "step<<<1, 1>>>()")
editor.shows("a.hip", (4, "cuda-unchecked-launch"))
