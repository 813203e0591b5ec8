// RUN: %check %s -- -std=c99 -Wall -Werror
#include <cublas.h>
#include <cuda.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define DRIVER(x) do { CUresult r = (x); if (r != CUDA_SUCCESS) return r; } while (0)
#define TRUTH(x) do { if ((x) != CUDA_SUCCESS) return false; } while (0)

static void warn(cudaError_t e) {
  if (e != cudaSuccess) fprintf(stderr, "%s\n", cudaGetErrorString(e));
}

CUresult start(void) {
  warn(cudaSetDevice(0));
  cuMemFree(0); // finding: cuda-unchecked-call
  // FIXED: DRIVER(cuMemFree(0));
  cudaSetDevice(1); // finding: cuda-unchecked-call
  // FIXED: warn(cudaSetDevice(1));
  return CUDA_SUCCESS;
}

bool truth(void) {
  cuMemFree(1); // finding: cuda-unchecked-call
  // FIXED: TRUTH(cuMemFree(1));
  return true;
}

int count(void) {
  cuMemFree(2); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cuMemFree(2));
  return 4;
}

inline void inlineDefinition(void) {
  cuMemFree(3); // finding: cuda-unchecked-call
  // MESSAGES: no fix: C does not let this inline function call
}

float legacy(float *x) {
  cublasSscal(4, 2.0f, x, 1); // finding: cuda-unchecked-legacy-cublas
  // FIXED: cublasSscal(4, 2.0f, x, 1);
  // FIXED-NEXT: CUTIDY_REPORT(cublasGetError());
  float dot = cublasSdot(4, x, 1, x, 1); // finding: cuda-unchecked-legacy-cublas
  // FIXED: CUTIDY_REPORT(cublasGetError());
  return dot;
}
