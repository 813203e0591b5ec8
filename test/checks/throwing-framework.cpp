// RUN: %check %s --no-fix
#include <c10/cuda/CUDAException.h>
#include <cuda_runtime_api.h>
#include <stdexcept>

// The missing header does not hide the project's own check.
static void require(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error("failed");
}

struct Event {
  cudaEvent_t event;
  void record() { C10_CUDA_CHECK(cudaEventRecord(event)); }
  ~Event() {
    C10_CUDA_CHECK_WARN(cudaEventSynchronize(event));
    require(cudaEventSynchronize(event)); // finding: cuda-throwing-cleanup
    C10_CUDA_CHECK(cudaEventDestroy(event)); // finding: cuda-throwing-cleanup
  }
};
