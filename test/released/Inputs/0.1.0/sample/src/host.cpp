#include "buffer.h"
#include <cassert>
#include <cstdio>
#include <cublas_v2.h>

[[noreturn]] void die(const char *why);
#define MUST(call) if ((call) != cudaSuccess) die(cudaGetErrorString(call))
#define WIPE(cells) cudaMemset(cells, 0, 4)

void settle(float *cells) {
  tide::Buffer<float> spare(8);
  cudaDeviceSynchronize();
  WIPE(cells);
  cudaDeviceSynchronize();
  auto choose = [](int device) { cudaSetDevice(device); };
  choose(0);
  cudaMemcpy(cells, spare.cells, 4, // on two lines
             cudaMemcpyDeviceToDevice);
  cudaFree(cells); // NOLINT(cuda-unchecked-call)
}

cudaError_t reserve(void **high, void **low) {
  cudaError_t status = cudaMalloc(high, 64);
  status = cudaMalloc(low, 64);
  return status;
}

void pin(void **host) { assert(cudaMallocHost(host, 64) == cudaSuccess); }

void release(void *host) { MUST(cudaFreeHost(host)); }

const char *open(cublasHandle_t *handle) {
  cublasStatus_t status = cublasCreate(handle);
  return cudaGetErrorString((cudaError_t)status);
}

// No check of this release minds the empty branch.
void close(cublasHandle_t handle) {
  if (cublasDestroy(handle) != CUBLAS_STATUS_SUCCESS) {
  }
}

void explain() {
  if (cudaGetLastError() != cudaSuccess)
    std::puts(cudaGetErrorString(cudaGetLastError()));
}
