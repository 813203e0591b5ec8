// The behaviour of the runtime and of cuBLAS that the checks rest on.
// REQUIRES: gpu
// RUN: %gpu_nvcc %s -lcublas -o %t
// RUN: %t | FileCheck %s

#include <cstdio>
#include <cublas.h>

__global__ void store(int *place) {
  if (place)
    *place = 1;
}

__global__ void spin() {
  for (const long long start = clock64(); clock64() - start < 500000000;) {
  }
}

static void show(const char *fact, cudaError_t status) {
  printf("%s: %s\n", fact, cudaGetErrorName(status));
}

static void launches(int *memory) {
  int host = 0;
  store<<<1, 2048>>>(nullptr);
  show("synchronize", cudaDeviceSynchronize());
  show("copy", cudaMemcpy(&host, memory, 4, cudaMemcpyDeviceToHost));
  store<<<1, 1>>>(nullptr);
  show("peek", cudaPeekAtLastError());
  show("get", cudaGetLastError());
  show("get again", cudaGetLastError());
  // A failed launch shows only in the last error, which outlives later work.
  // CHECK:      synchronize: cudaSuccess
  // CHECK-NEXT: copy: cudaSuccess
  // CHECK-NEXT: peek: cudaErrorInvalid
  // CHECK-NEXT: get: cudaErrorInvalid
  // CHECK-NEXT: get again: cudaSuccess

  store<<<0, 1>>>(nullptr);
  (void)cudaSetDevice(-1);
  show("overwritten", cudaGetLastError());
  // CHECK-NEXT: overwritten: cudaErrorInvalidDevice
}

static void staleErrors() {
  void *huge = nullptr;
  (void)cudaMalloc(&huge, size_t(1) << 46);
  store<<<1, 1>>>(nullptr);
  show("good launch", cudaGetLastError());
  // CHECK-NEXT: good launch: cudaErrorMemoryAllocation

  spin<<<1, 1>>>();
  show("query", cudaStreamQuery(nullptr));
  show("after query", cudaGetLastError());
  // CHECK-NEXT: query: cudaErrorNotReady
  // CHECK-NEXT: after query: cudaSuccess
}

static void legacyBlas(float *data) {
  (void)cublasInit();
  cublasSgemm('n', 'n', 4, 4, 4, 1, data, 1, data, 4, 0, data, 4);
  printf("legacy: %d\n", cublasGetError());
  printf("legacy again: %d\n", cublasGetError());
  cublasSgemm('n', 'n', 4, 4, 4, 1, data, 1, data, 4, 0, data, 4);
  cublasSscal(4, 1, data, 1);
  printf("legacy after a good call: %d\n", cublasGetError());
  float host = 0;
  cublasSgemm('n', 'n', 4, 4, 4, 1, data, 1, data, 4, 0, data, 4);
  (void)cublasGetVector(1, sizeof host, data, 1, &host, 1);
  printf("legacy after a copy: %d\n", cublasGetError());
  // The next call that returns no status overwrites the error; a copy does not.
  // CHECK: legacy: 7
  // CHECK: legacy again: 0
  // CHECK: legacy after a good call: 0
  // CHECK: legacy after a copy: 7
}

static void stickyErrors(int *memory) {
  store<<<1, 1>>>(reinterpret_cast<int *>(8));
  show("bad address", cudaDeviceSynchronize());
  (void)cudaGetLastError();
  show("free", cudaFree(memory));
  // CHECK-NEXT: bad address: cudaErrorIllegalAddress
  // CHECK-NEXT: free: cudaErrorIllegalAddress
}

int main() {
  int *memory = nullptr;
  if (cudaMalloc(&memory, 1024) != cudaSuccess)
    return 1;
  launches(memory);
  staleErrors();
  legacyBlas(reinterpret_cast<float *>(memory));
  stickyErrors(memory);
}
