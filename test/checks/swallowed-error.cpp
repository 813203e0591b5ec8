// RUN: %check %s --checks=-cuda-stale-error
#include <cuda_runtime_api.h>

void log(const char *), unlock();
#define TRACE(text)
#define TRY(call) if ((status = (call)) != cudaSuccess) goto done

void emptyBranches(void *p) {
  if (cudaMemset(p, 0, 1) != cudaSuccess); // finding: cuda-swallowed-error
  cudaError_t status = cudaMemset(p, 0, 2); // finding: cuda-swallowed-error
  if (status) {
  }
  status = cudaMemset(p, 0, 3);
  if (status) {
    // The buffer is scratch space.
  }
  if (cudaMemset(p, 0, 4)) {
    TRACE("failed");
  }
  if (cudaMemset(p, 0, 5) == cudaErrorInvalidValue) {
  }
}

cudaError_t returnedAfterAll(void *p) {
  cudaError_t status = cudaMemset(p, 0, 1);
  if (status) {
  }
  return status;
}

cudaError_t jumps(void *p) {
  cudaError_t status;
  TRY(cudaMemset(p, 0, 1)); // finding: cuda-swallowed-error
  // MESSAGES: the function then returns success
  // MESSAGES: :[[@LINE+3]]:3: note: success is returned here
done:
  unlock();
  return cudaSuccess;
}

cudaError_t logsAtTheLabel(void *p) {
  cudaError_t status;
  TRY(cudaMemset(p, 0, 1));
  TRY(cudaMemset(p, 0, 2));
  return cudaSuccess;
done:
  log("failed");
  return cudaSuccess;
}

cudaError_t logsOnTheWayOut(void *p) {
  cudaError_t status;
  TRY(cudaMemset(p, 0, 1));
done:
  log(cudaGetErrorName(status));
  return cudaSuccess;
}

cudaError_t triesTheNext(int count) {
  for (int device = 0; device < count; ++device) {
    if (cudaSetDevice(device) != cudaSuccess)
      continue;
    break;
  }
  return cudaSuccess;
}
