/* A preloaded library that forwards GPU calls and makes one of them fail. It
 * knows nothing of cutidy/check.h.
 *
 *   FAULT_AT=N      fail the program's Nth call; 0 fails none
 *   FAULT_LOG=FILE  gets "call NAME" for each call, and "fault ADDRESS..." with
 *                   the program's frames for the failed one
 *
 * sweep.py writes functions.inc from what the program imports, so no function
 * is missed for want of a list.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>

static int calls;
static int legacy_error;
static __thread int inside_library;

static void log_frames(FILE *log) {
  void *frames[64];
  const int count = backtrace(frames, 64);
  fputs("fault", log);
  for (int i = 0; i < count; ++i) {
    Dl_info symbol;
    struct link_map *object;
    if (dladdr1(frames[i], &symbol, (void **)&object, RTLD_DL_LINKMAP) &&
        !object->l_name[0])
      fprintf(log, " %#lx", (unsigned long)frames[i] - object->l_addr - 1);
  }
  fputs("\n", log);
}

static int must_fail(const char *name) {
  if (inside_library)
    return 0;
  const int chosen = ++calls == strtol(getenv("FAULT_AT"), NULL, 10);
  FILE *log = fopen(getenv("FAULT_LOG"), "a");
  fprintf(log, "call %s\n", name);
  if (chosen)
    log_frames(log);
  fclose(log);
  return chosen;
}

/* A real failure, so that the real runtime keeps and clears the last error. */
int fail_runtime(void) {
  int (*set_device)(int) = dlsym(RTLD_NEXT, "cudaSetDevice");
  return set_device(-1);
}

/* As in the real library, the next cublasGetError gives the failure, unless
 * another such call comes first. */
int fail_legacy_cublas(void) {
  legacy_error = 13; /* CUBLAS_STATUS_EXECUTION_FAILED */
  return 0;
}

int cublasGetError(void) {
  int (*real)(void) = dlsym(RTLD_NEXT, "cublasGetError");
  const int status = legacy_error ? legacy_error : real();
  legacy_error = 0;
  return status;
}

/* On x86-64 and AArch64, these parameters cover every argument register and
 * enough of the stack to pass on the arguments of any of the functions. */
#define EIGHT(type, x)                                                         \
  type x##0, type x##1, type x##2, type x##3, type x##4, type x##5, type x##6, \
      type x##7
#define PARAMETERS                                                             \
  EIGHT(long, a), EIGHT(long, b), EIGHT(long, c), EIGHT(double, f)

#define FORWARD(Result, name, failure, on_success)                             \
  Result name(PARAMETERS) {                                                    \
    if (must_fail(#name))                                                      \
      return failure;                                                          \
    on_success;                                                                \
    Result (*real)(PARAMETERS) = dlsym(RTLD_NEXT, #name);                      \
    ++inside_library;                                                          \
    const Result result =                                                      \
        real(EIGHT(, a), EIGHT(, b), EIGHT(, c), EIGHT(, f));                  \
    --inside_library;                                                          \
    return result;                                                             \
  }

/* Absent when this file is linted. */
#if __has_include("functions.inc")
#include "functions.inc"
#endif
