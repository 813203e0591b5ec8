// The checks of what is done about a failure know HIP's functions.
// RUN: %check %s --no-fix --cuda-path=none
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <stdexcept>

#define MUST(call) do { if ((call) != hipSuccess) throw std::runtime_error("GPU"); } while (0)

__global__ void step(float *v) { *v = 0; }

void fallBack(float **v) {
  if (hipMalloc(v, 1 << 30) != hipSuccess) // finding: cuda-stale-error
    MUST(hipMallocManaged(v, 1 << 30));
  step<<<1, 1>>>(*v);
  MUST(hipGetLastError());
}

hipError_t swallow(float *v) {
  if (hipMemset(v, 0, 4) != hipSuccess) // finding: cuda-swallowed-error
    return hipSuccess;
  return hipSuccess;
}

void inverted(float **v) {
  if (!hipMalloc(v, 4)) // finding: cuda-faulty-status-test
    std::abort();
}

struct Buffer {
  float *v;
  ~Buffer() { MUST(hipFree(v)); } // finding: cuda-throwing-cleanup
};

int main() {
  step<<<1, 1>>>(nullptr); // finding: cuda-unawaited-kernel
  MUST(hipGetLastError());
}
