// RUN: %check %s -- -std=c++17
#include <cstdio>
#include <cuda_runtime_api.h>

void direct() {
  if (cudaGetLastError() != cudaSuccess) {
    std::puts("failed:");
    std::puts(cudaGetErrorString(cudaGetLastError())); // finding: cuda-cleared-error
    // MESSAGES: warning: 'cudaGetLastError' says "no error" here
    // MESSAGES: :[[@LINE-4]]:7: note: this call took it
  }
}

cudaError_t stored() {
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess)
    return status;
  return cudaGetLastError(); // finding: cuda-cleared-error
}

const char *chosen() {
  return cudaGetLastError() ? cudaGetErrorName(cudaGetLastError()) : ""; // finding: cuda-cleared-error
}

void retry();

cudaError_t correct(void **p) {
  if (cudaPeekAtLastError() != cudaSuccess)
    return cudaGetLastError();
  if (cudaGetLastError() != cudaSuccess)
    cudaGetLastError();
  if (cudaGetLastError() != cudaSuccess) {
    retry();
    return cudaGetLastError();
  }
  cudaError_t status = cudaGetLastError();
  (void)cudaMalloc(p, 1);
  if (status != cudaSuccess)
    return cudaGetLastError();
  if (cudaGetLastError() == cudaSuccess)
    return cudaGetLastError();
  return cudaSuccess;
}

void show(const char *);
static void showLast() { show(cudaGetErrorString(cudaGetLastError())); }
static void asksAgain(cudaError_t status) {
  if (status != cudaSuccess)
    showLast();
}
static void clearsToo(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaError_t unused = cudaGetLastError();
    (void)unused;
    show("failed");
  }
}
void throughCallees() {
  if (cudaGetLastError() != cudaSuccess)
    showLast(); // finding: cuda-cleared-error
  asksAgain(cudaGetLastError()); // finding: cuda-cleared-error
  asksAgain(cudaPeekAtLastError());
  clearsToo(cudaGetLastError());
}
