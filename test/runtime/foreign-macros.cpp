// The header compiles after the macros that X11 and Windows define.
// RUN: %cxx %strict -fsyntax-only %s
// RUN: %cc %strict -x c -std=c11 -fsyntax-only %s
#include <cuda_runtime_api.h>

#define Status int
#define Bool int
#define None 0L
#define Success 0
#define True 1
#define False 0
#define ERROR 0

#include <cutidy/check.h>

void release(void *data) { CUTIDY_CHECK(cudaFree(data)); }
