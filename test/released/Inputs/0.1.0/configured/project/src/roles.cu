#include <cuda_runtime.h>

__global__ void fill() {}

void work() {
  cudaSetDevice(0);
  fill<<<1, 1>>>();
}
