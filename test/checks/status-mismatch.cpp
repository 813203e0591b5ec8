// RUN: %check %s
#include <cuda.h>
#include <cuda_runtime_api.h>

[[noreturn]] void die(const char *);
#define RUNTIME_OK(call)                                                       \
  do {                                                                         \
    int status_ = (call);                                                      \
    if (status_ != cudaSuccess)                                                \
      die(cudaGetErrorString((cudaError_t)status_));                           \
  } while (0)

cudaError_t mixed(CUresult result) {
  if (CUDA_SUCCESS != cudaSetDevice(0)) // finding: cuda-status-mismatch
    // MESSAGES: warning: a status of the CUDA runtime is compared with one of the CUDA driver
    return cudaError_t(result); // finding: cuda-status-mismatch
  // MESSAGES: warning: a status of the CUDA driver is converted to one of the CUDA runtime
  RUNTIME_OK(cuInit(0)); // finding: cuda-status-mismatch
  // MESSAGES: note: this macro is for cudaError_t
  switch ((int)result) {
  case CUDA_SUCCESS:
    break;
  case cudaErrorNotReady: // finding: cuda-status-mismatch
    break;
  }
  return static_cast<cudaError_t>(static_cast<int>(result)); // finding: cuda-status-mismatch
}

template <typename Status> const char *describe(Status status) {
  return __is_same(Status, cudaError_t) ? cudaGetErrorString((cudaError_t)status) : "other";
}

bool matched(int code) {
  RUNTIME_OK(cudaSetDevice(0));
  describe(cuInit(0));
  return cuInit(0) == 0 && code == cudaSuccess && (cudaError_t)code == cudaGetLastError();
}
