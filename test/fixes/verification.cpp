// A candidate that does not compile yields to the next; the last is dropped.
// RUN: %check %s --dropped-fixes=1
// RUN: rm -rf %t && mkdir %t && cp %s %t && cd %t
// RUN: %exits 1 %cutidy --fix 2>&1 | FileCheck %s
#include <cuda_runtime_api.h>

const char *nameOf(cudaError_t);
template <typename T> void check(T status, int line) {
  static_assert(sizeof(T) == 0, "not ported yet");
  if (status != cudaSuccess) throw nameOf(status) + line;
}
#define BROKEN(x) check(x, __LINE__)
void errorInATemplate() {
  cudaSetDevice(1); // finding: cuda-unchecked-call
  cudaSetDevice(2); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(1));
  // FIXED-NEXT: CUTIDY_CHECK(cudaSetDevice(2));
}
#undef BROKEN

[[noreturn]] void fail(cudaError_t);
#define MUST(x) do { cudaError_t e = (x); if (e != cudaSuccess) fail(e); } while (0)
void errorAtThePlace() {
  cudaSetDevice(3); // finding: cuda-unchecked-call
  // FIXED: MUST(cudaSetDevice(3));
  int fail = 4;
  cudaSetDevice(fail); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(fail));
}

#pragma GCC poison MUST CUTIDY_CHECK CUTIDY_REPORT CUTIDY_REPORT_KEEP
void nothingCompiles() {
  cudaSetDevice(5); // finding: cuda-unchecked-call
  // FIXED: {{^}}  cudaSetDevice(5);
  // CHECK-DAG: no fix: MUST does not compile here: attempt to use a poisoned identifier
  // CHECK-DAG: the fix at verification.cpp:[[#@LINE-3]] was not applied: MUST does not compile
}
