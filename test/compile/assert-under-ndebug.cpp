// An assert stays visible under NDEBUG, which stays defined for the project.
// RUN: %check %s --no-fix -- -DNDEBUG
// SUMMARY-NOT: Compiler errors
#include <cassert>
#include <cuda_runtime_api.h>

void release(void *data) {
#ifndef NDEBUG
#error "NDEBUG was lost"
  int onlyInDebugBuilds = 1;
#endif
  assert(onlyInDebugBuilds == 1);
  assert(cudaFree(data) == cudaSuccess); // finding: cuda-check-in-assert
}
