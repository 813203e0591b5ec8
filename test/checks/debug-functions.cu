// RUN: %check %s
// RUN: %check %s -- -DDEBUG
#include <cassert>
void require(cudaError_t);

inline cudaError_t whenDebugging(cudaError_t status) {
#if defined(DEBUG) || defined(_DEBUG)
  require(status);
#endif
  return status;
}
inline void unlessReleased(cudaError_t status) {
#ifdef NDEBUG
  (void)status;
#else
  require(status);
#endif
}
inline void asserted(cudaError_t status) { assert(status == cudaSuccess); }
inline cudaError_t always(cudaError_t status) {
#ifdef NDEBUG
  require(status);
#else
  assert(status == cudaSuccess);
#endif
  return status;
}
inline void afterAssert(cudaError_t status) {
  assert(status != cudaErrorNotReady);
  require(status);
}
#define FORWARD(call) whenDebugging(call)

cudaError_t calls(void *p) {
  whenDebugging(cudaFree(p)); // finding: cuda-check-in-assert
  // MESSAGES: 'cudaFree' is checked only in a debug build, by the function 'whenDebugging'
  // MESSAGES: :6:20: note: it checks nothing in a release build
  FORWARD(cudaFree(p)); // finding: cuda-check-in-assert
  unlessReleased(cudaFree(p)); // finding: cuda-check-in-assert
  asserted(cudaFree(p)); // finding: cuda-check-in-assert
  always(cudaFree(p));
  afterAssert(cudaFree(p));
  (void)whenDebugging(cudaFree(p));
  require(whenDebugging(cudaFree(p)));
  return whenDebugging(cudaFree(p));
}

__global__ void kernel() {}
void launches() {
  kernel<<<1, 1>>>();
  whenDebugging(cudaGetLastError()); // finding: cuda-check-in-assert
}
