// A function that prints each failure before it returns it has already told the user.
// RUN: %check %s
#include <cstdio>
#include <cuda_runtime_api.h>

bool verbose;

cudaError_t logged() {
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess)
    printf("failed: %s\n", cudaGetErrorString(status));
  return status;
}
cudaError_t sometimes() {
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess) {
    if (verbose)
      puts("failed");
  }
  return status;
}
cudaError_t partly() {
  if (cudaError_t first = cudaSetDevice(0))
    return first;
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess)
    puts("failed");
  return status;
}

void quiet() { logged(); }
void first() { sometimes(); } // finding: cuda-unchecked-call
void second() { partly(); }   // finding: cuda-unchecked-call
