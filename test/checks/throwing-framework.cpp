// RUN: %check %s --no-fix
#include <c10/cuda/CUDAException.h>
#include <cuda_runtime_api.h>

struct Event {
  cudaEvent_t event;
  void record() { C10_CUDA_CHECK(cudaEventRecord(event)); }
  ~Event() {
    C10_CUDA_CHECK_WARN(cudaEventSynchronize(event));
    C10_CUDA_CHECK(cudaEventDestroy(event)); // finding: cuda-throwing-cleanup
  }
};
