// The macros are void expressions that evaluate their argument once, in every
// language and compiler, without a warning, before or after CUDA's headers.
// REQUIRES: clang

// DEFINE: %{flags} = %strict -Wshadow -Wconversion -Wsign-conversion -Wundef -Wcast-qual -Wredundant-decls -Wmissing-declarations -Wformat=2
// DEFINE: %{c} = %{flags} -Wstrict-prototypes -Wdeclaration-after-statement -Wbad-function-cast
// DEFINE: %{cpp} = %{flags} -Wold-style-cast -Wzero-as-null-pointer-constant -x c++
// DEFINE: %{run} = %s -o %t && %t | FileCheck %s
// RUN: %cc -std=c11 -O2 -D_FORTIFY_SOURCE=2 %{c} %{run}
// RUN: %cc -std=c99 -DFIRST %{c} %{run}
// RUN: %clang -std=c11 -O2 -DFIRST %{c} %{run}
// RUN: %cxx -std=c++11 -O2 -DFIRST %{cpp} %{run}
// RUN: %cxx -std=c++20 -fno-exceptions -fno-rtti -flto -O1 %{cpp} %{run}
// RUN: %clang --driver-mode=g++ -std=c++11 %{cpp} %{run}
// RUN: %nvcc -x cu -I%runtime -DKERNEL -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror -c %s -o %t.o

// Without weak references, as on Windows.
// RUN: %cc -std=c11 -U__ELF__ -DFIRST %{c} %{run}
// RUN: %cxx -std=c++11 -U__ELF__ %{cpp} -fsyntax-only %s

#define error(number) ((number) - 1)
#ifdef FIRST
#include <cutidy/check.h>
#endif
#include <cuda_runtime_api.h>
#include <cutidy/check.h>

static int evaluations;
static cudaError_t work(int ignored) {
  (void)ignored;
  ++evaluations;
  return cudaSuccess;
}

#ifdef KERNEL
static __global__ void kernel() {}
#else
// No library is linked.
cudaError_t cudaGetLastError(void) { return work(0); }
#endif

#ifdef __cplusplus
template <class First, class Second> static const cudaError_t &generic() {
  static cudaError_t status;
  return status = work(0);
}
struct Stream {
  operator cudaStream_t() { return nullptr; }
};
#endif

static void count(const char *position) {
  printf("%s: %d\n", position, evaluations);
  evaluations = 0;
}

int main(int argc, char **argv) {
  int status = 0, call = 0, line = 0, flags = 0;
  cudaStream_t stream = cudaStreamPerThread;
  (void)argv;

  if (argc > 1)
    CUTIDY_CHECK(work(0));
  else
    CUTIDY_REPORT(work(status++ + call + line + flags));
  count("else"); // CHECK: else: 1

  for (line = 0; line < 3; ++line, CUTIDY_CHECK(work(line))) {
  }
  count("for"); // CHECK: for: 3

  argc > 1 ? CUTIDY_CHECK_LAUNCH() : CUTIDY_REPORT(work(0));
  count("ternary"); // CHECK: ternary: 1

  CUTIDY_CHECK(argc > 1 ? work(1) : work(2));
  count("choice"); // CHECK: choice: 1

  CUTIDY_CHECK_LAUNCH(), CUTIDY_CHECK_LAUNCH(stream);
  CUTIDY_REPORT_LAUNCH(), CUTIDY_REPORT_LAUNCH(cudaStreamPerThread);
  count("launches"); // CHECK: launches: 4

#ifdef __cplusplus
  CUTIDY_CHECK(generic<int, float>());
  [] { CUTIDY_REPORT_LAUNCH(Stream()); }();
#else
  CUTIDY_CHECK(work((int[]){1, 2}[0]));
  CUTIDY_REPORT_LAUNCH(0);
#endif
  count("commas"); // CHECK: commas: 2

#ifdef KERNEL
  kernel<<<1, 1, 0, 0>>>();
  CUTIDY_CHECK_LAUNCH(0);
#endif
  return error(status);
}
