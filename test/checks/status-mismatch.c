// RUN: %check %s
#include <cuda.h>
#include <cuda_runtime_api.h>

const char *implicit(CUresult result) {
  cudaError_t fine = cudaSuccess;
  cudaError_t wrong = cuInit(0); // finding: cuda-status-mismatch
  if (wrong != fine || result != CUDA_SUCCESS)
    return cudaGetErrorString(result); // finding: cuda-status-mismatch
  return result == cudaSuccess ? "" : 0; // finding: cuda-status-mismatch
}
