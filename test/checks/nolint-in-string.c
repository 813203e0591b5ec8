// RUN: %check %s --no-fix
#include <cuda_runtime_api.h>
#include <stdio.h>

void onlyCommentsSilence(void *p) {
  puts("NOLINTNEXTLINE");
  cudaFree(p), puts("// NOLINT"); // finding: cuda-unchecked-call
  cudaFree(p); /* NOLINT */
}
