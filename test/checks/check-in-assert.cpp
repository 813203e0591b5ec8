// RUN: %check %s
// RUN: %check %s --no-fix -- -DNDEBUG
#include <cassert>
#include <cstdlib>
#include <cuda_runtime_api.h>

#define INSIST(call) assert((call) == cudaSuccess)

void called(void *p) {
  assert(cudaFree(p) == cudaSuccess); // finding: cuda-check-in-assert
  // MESSAGES: warning: 'cudaFree' is not called at all under NDEBUG
  INSIST(cudaDeviceReset()); // finding: cuda-check-in-assert
}

void stored(void *p) {
  cudaError_t status = cudaFree(p); // finding: cuda-check-in-assert
  // MESSAGES: warning: 'cudaFree' is not checked under NDEBUG
  assert(status == cudaSuccess);
  // MESSAGES: :[[@LINE-1]]:10: note: NDEBUG removes this read
  (void)status;
}

void thenExits(void *p) {
  int status = cudaFree(p); // finding: cuda-check-in-assert
  assert(!status);
  std::exit(0);
}

struct Stream {
  cudaError_t last;
  cudaError_t status() const { return last; }
};

cudaError_t alsoRead(void *p, const Stream &stream) {
  assert(stream.status() == cudaSuccess);
  cudaError_t status = cudaFree(p);
  assert(status != cudaErrorInvalidValue);
  return status;
}
