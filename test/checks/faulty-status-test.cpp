// RUN: %check %s --checks=-cuda-stale-error
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

#define EXPECT(condition) if (!(condition)) std::abort()
#define EITHER(a, b) ((a) || (b))
static void require(cudaError_t status) {
  if (status != cudaSuccess)
    std::abort();
}

void reversed(void **p) {
  if (!cudaMalloc(p, 1)) // finding: cuda-faulty-status-test
    throw 1;
  EXPECT(cudaMalloc(p, 2)); // finding: cuda-faulty-status-test
  std::puts("allocated");
}
void wantsTheFailure(void **p) {
  EXPECT(cudaMalloc(p, -1) != cudaSuccess);
  cudaError_t status = cudaMalloc(p, -1);
  if (status == cudaSuccess)
    std::abort();
  EXPECT(status == cudaErrorMemoryAllocation);
  if (cudaDeviceSynchronize() == cudaSuccess)
    std::exit(0);
}

bool constants(cudaError_t status) {
  if (EITHER(status, cudaSuccess))
    return false;
  return status == cudaErrorNoDevice || cudaErrorInvalidDevice; // finding: cuda-faulty-status-test
}

void describes(void *p) {
  cudaError_t first = cudaMemset(p, 0, 1);
  require(first);
  cudaError_t second = cudaMemset(p, 0, 2);
  if (second != cudaSuccess)
    std::puts(cudaGetErrorString(first)); // finding: cuda-faulty-status-test
  first = cudaMemset(p, 0, 3);
  if (cudaMemset(p, 0, 4) != cudaSuccess)
    std::puts(cudaGetErrorString(first));
  require(first);
}
void changesInALoop(void *p) {
  cudaError_t earlier = cudaMemset(p, 0, 1);
  require(earlier);
  for (int i = 0; i < 2; ++i) {
    if (cudaMemset(p, 0, 2) != cudaSuccess)
      std::puts(cudaGetErrorString(earlier));
    earlier = cudaMemset(p, 0, 3);
    std::puts(cudaGetErrorName(earlier));
  }
}

void readsLater(cudaEvent_t event) {
  while (cudaEventQuery(event) == cudaErrorNotReady)
    ;
  std::puts("no longer busy");
  require(cudaGetLastError());
}

void polls(cudaEvent_t event) {
  while (cudaEventQuery(event)) // finding: cuda-faulty-status-test
    ;
  // MESSAGES: would keep this loop waiting for ever
  while (cudaEventQuery(event) == cudaErrorNotReady) // finding: cuda-faulty-status-test
    ;
  // MESSAGES: would end this loop as if the work were done
  while (cudaEventQuery(event) == cudaErrorNotReady)
    ;
  require(cudaEventDestroy(event));
  cudaError_t status;
  while ((status = cudaEventQuery(event)) != cudaSuccess)
    EXPECT(status == cudaErrorNotReady);
}
