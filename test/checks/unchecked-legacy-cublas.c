// RUN: %check %s
#include <cublas.h>

float unchecked(int n, float *x) {
  cublasSscal(n, 2, x, 1); // finding: cuda-unchecked-legacy-cublas
  // MESSAGES: warning: a failure of 'cublasSscal' would go unnoticed: only cublasGetError() tells of it
  return cublasSnrm2(n, x, 1); // finding: cuda-unchecked-legacy-cublas
}

int wrongCheck(int n, float *x) {
  cublasSscal(n, 2, x, 1); // finding: cuda-unchecked-legacy-cublas
  return cudaGetLastError();
}

int erased(int n, float *x) {
  cublasSscal(n, 2, x, 1); // finding: cuda-unchecked-legacy-cublas
  cublasGetError();
  return cublasGetError();
}

static void scale(int n, float *x) { cublasSscal(n, 2, x, 1); }

int checked(int n, float *x) {
  cublasGetError();
  scale(n, x);
  cudaGetLastError();
  return cublasGetError() != CUBLAS_STATUS_SUCCESS;
}
