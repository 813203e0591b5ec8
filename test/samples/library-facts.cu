// What Thrust, CUB and the program's end do to an error.
// REQUIRES: gpu
// RUN: %gpu_nvcc %s -o %t
// RUN: %t | FileCheck %s
// RUN: %t reset | FileCheck %s --check-prefix=RESET
// RUN: %t free | FileCheck %s --check-prefix=FREE
// RUN: %t assert 2>&1 | FileCheck %s --check-prefix=ASSERT

#include <cassert>
#include <cstdio>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/fill.h>

__global__ void store(int *place) {
  if (place)
    *place = 1;
}
__global__ void insist(bool holds) { assert(holds); }

static void show(const char *fact, cudaError_t status) {
  printf("%s: %s\n", fact, cudaGetErrorName(status));
}

static void templateLibraries() {
  thrust::device_vector<int> numbers(1024);
  store<<<1, 2048>>>(nullptr);
  int *data = thrust::raw_pointer_cast(numbers.data());
  show("after a cast", cudaPeekAtLastError());
  const int first = numbers[0];
  show("after a copy", cudaGetLastError());
  // CHECK:      after a cast: cudaErrorInvalid
  // CHECK-NEXT: after a copy: cudaSuccess

  (void)cudaSetDevice(-1);
  try {
    thrust::fill(numbers.begin(), numbers.end(), first);
  } catch (const std::exception &) {
    puts("an algorithm throws");
  }
  // CHECK-NEXT: an algorithm throws

  size_t bytes = 2048;
  store<<<1, 2048>>>(nullptr);
  show("CUB", cub::DeviceReduce::Sum(data + 512, bytes, data, data + 8, 8));
  show("after CUB", cudaGetLastError());
  // CHECK-NEXT: CUB: cudaError
  // CHECK-NEXT: after CUB: cudaSuccess
}

static void toleratedFailures() {
  static char host[1 << 16];
  (void)cudaHostRegister(host, sizeof host, 0);
  (void)cudaHostRegister(host, sizeof host, 0);
  show("registered twice", cudaGetLastError());
  int *place = nullptr;
  void *parameters[] = {&place};
  (void)cudaLaunchKernel(store, 0, 1, parameters);
  show("launch function", cudaGetLastError());
  // CHECK-NEXT: registered twice: cudaErrorHostMemoryAlreadyRegistered
  // CHECK-NEXT: launch function: cudaErrorInvalid
}

int main(int count, char **arguments) {
  if (count == 1) {
    templateLibraries();
    toleratedFailures();
    return 0;
  }
  void *memory = nullptr;
  show("allocate", cudaMalloc(&memory, 4));
  if (*arguments[1] == 'a')
    insist<<<1, 1>>>(false);
  else
    store<<<1, 1>>>(reinterpret_cast<int *>(8));
  show("launch", cudaGetLastError());
  // Whatever becomes of the kernel, the exit status is 0.
  if (*arguments[1] == 'r')
    show("reset", cudaDeviceReset());
  if (*arguments[1] == 'f')
    show("free", cudaFree(memory));
  // ASSERT: launch: cudaSuccess
  // RESET: reset: cudaSuccess
  // FREE: free: cudaErrorIllegalAddress
}
