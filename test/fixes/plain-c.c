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
  cuInit(0); // finding: cuda-unchecked-call
  // FIXED: DRIVER(cuInit(0));
  cudaSetDevice(1); // finding: cuda-unchecked-call
  // FIXED: warn(cudaSetDevice(1));
  return CUDA_SUCCESS;
}

bool truth(void) {
  cuInit(1); // finding: cuda-unchecked-call
  // FIXED: TRUTH(cuInit(1));
  return true;
}

int count(void) {
  cuInit(2); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cuInit(2));
  return 4;
}

inline void inlineDefinition(void) {
  cuInit(3); // finding: cuda-unchecked-call
  // MESSAGES: no fix: C does not let this inline function call
}

float legacy(float *x) {
  cublasSscal(4, 2.0f, x, 1); // finding: cuda-unchecked-legacy-cublas
  // FIXED: cublasSscal(4, 2.0f, x, 1);
  // FIXED-NEXT: CUTIDY_CHECK(cublasGetError());
  float dot = cublasSdot(4, x, 1, x, 1); // finding: cuda-unchecked-legacy-cublas
  // FIXED: CUTIDY_CHECK(cublasGetError());
  return dot;
}
