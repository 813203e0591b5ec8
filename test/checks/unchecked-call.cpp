// RUN: %check %s -- -std=c++17
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <functional>
#include <tuple>

bool ready();
void work();

void positions(void *p, int n) {
  cudaFree(p); // finding: cuda-unchecked-call
  // MESSAGES: unchecked-call.cpp:[[@LINE-1]]:3: warning: a failure of 'cudaFree' would go unnoticed: its status is discarded [cuda-unchecked-call]
  if (n)
    cudaFree(p); // finding: cuda-unchecked-call
  else
    cuInit(0); // finding: cuda-unchecked-call
  for (cudaSetDevice(0); // finding: cuda-unchecked-call
       ready();
       cudaDeviceSynchronize()) // finding: cuda-unchecked-call
    work();
  switch (n) {
  case 0:
    cudaFree(p); // finding: cuda-unchecked-call
  }
  n = (cudaFree(p), 1); // finding: cuda-unchecked-call
  (cudaFree(p)); // finding: cuda-unchecked-call
  n ? cudaFree(p) : cudaSuccess; // finding: cuda-unchecked-call
  n && cudaFree(p); // finding: cuda-unchecked-call
  (int)cudaFree(p); // finding: cuda-unchecked-call
  ({ cudaFree(p); }); // finding: cuda-unchecked-call
  cudaPeekAtLastError(); // finding: cuda-unchecked-call
  // MESSAGES: warning: 'cudaPeekAtLastError' does nothing unless its result is used
}

void renamed(cublasHandle_t *handle) {
  cublasCreate(handle); // finding: cuda-unchecked-call
  // MESSAGES: warning: a failure of 'cublasCreate' would
}

struct Pool {
  cudaError_t grow();
  virtual CUresult shrink();
};

void ownFunctions(Pool &pool, cudaError_t (*pointer)(), std::function<cudaError_t()> callable) {
  pool.grow(); // finding: cuda-unchecked-call
  pool.shrink(); // finding: cuda-unchecked-call
  pointer(); // finding: cuda-unchecked-call
  callable(); // finding: cuda-unchecked-call
  auto local = [] { return cudaDeviceSynchronize(); };
  local(); // finding: cuda-unchecked-call
}

void inAlgorithm(void **first, void **last) {
  std::for_each(first, last, [](auto p) {
    cudaFree(p); // finding: cuda-unchecked-call
  });
}

template <typename T> void neverInstantiated(T *p) {
  cudaFree(p); // finding: cuda-unchecked-call
  p->release();
}

template <typename T> void instantiated(T *p) {
  cudaFree(p); // finding: cuda-unchecked-call
}
template void instantiated(int *);
template void instantiated(float *);

#define NO_CHECK(call) call
#define RESET() cudaDeviceReset()
static void swallow(cudaError_t) {}
static void forward(cudaError_t status) { swallow(status); }

void dropped(void *p) {
  NO_CHECK(cudaFree(p)); // finding: cuda-unchecked-call
  // MESSAGES: note: the macro 'NO_CHECK' does not check it
  RESET(); // finding: cuda-unchecked-call
  // MESSAGES: note: the call is in the macro 'RESET'
  forward(cudaFree(p)); // finding: cuda-unchecked-call
  // MESSAGES: note: 'forward' never looks at it
}

#define RELEASE(pointer) cuMemFree(pointer)
void renamed(CUdeviceptr p) {
  RELEASE(p); // finding: cuda-unchecked-call
  // MESSAGES: unchecked-call.cpp:[[@LINE-3]]:26: note: the call is in the macro 'RELEASE'
}

#define VERIFY(condition) (condition)
void testedInVain(void *p) {
  VERIFY(cudaFree(p) == cudaSuccess); // finding: cuda-unchecked-call
  !cudaFree(p);                       // finding: cuda-unchecked-call
  (void)(cudaFree(p) == cudaSuccess);
}

int started = (cudaFree(nullptr), 1); // finding: cuda-unchecked-call
struct Context {
  int chosen = (cudaGetLastError(), cudaSetDevice(0), 1); // finding: cuda-unchecked-call
};

#define IGNORE(call) (void)(call)
void elsewhere(cudaError_t);
static cudaError_t logged(cudaError_t status) {
  if (status != cudaSuccess)
    std::puts(cudaGetErrorString(status));
  return status;
}
static cudaError_t finish(cudaError_t earlier) {
  return earlier ? earlier : cudaDeviceSynchronize();
}

void onPurpose(void *p, std::atomic<cudaError_t> &first, const char **text) {
  (void)cudaFree(p);
  static_cast<void>(cudaFree(p));
  std::ignore = cudaFree(p);
  IGNORE(cudaFree(p));
  cudaGetLastError();
  logged(cudaFree(p));
  elsewhere(cudaFree(p));
  first = cudaFree(p);
  cuGetErrorString(CUDA_SUCCESS, text);
  (void)sizeof(cudaFree(p));
  (void)noexcept(cudaFree(p));
  cudaFree(p); // NOLINT
  cudaFree(p); // NOLINT(cuda-*)
  // NOLINTNEXTLINE(cuda-unchecked-call)
  cudaFree(p);
  // NOLINTBEGIN
  cudaFree(p);
  // NOLINTEND
  cudaFree(p); /* NOLINT(other-check) */ // finding: cuda-unchecked-call
  finish(cudaSuccess); // finding: cuda-unchecked-call
}

static void checkLast() {
  if (cudaGetLastError() != cudaSuccess)
    std::abort();
}
static void checkSometimes() {
  if (ready())
    checkLast();
}

cudaError_t readNext(void *p, cublasHandle_t handle) {
  cudaFree(p);
  checkLast();
  cudaFree(p); // finding: cuda-unchecked-call
  checkSometimes();
  cudaFree(p); // finding: cuda-unchecked-call
  work();
  checkLast();
  cublasDestroy(handle); // finding: cuda-unchecked-call
  checkLast();
  cudaSetDevice(0); // finding: cuda-unchecked-call
  cudaGetLastError();
  if (p)
    cudaFree(p);
  return cudaGetLastError();
}

struct Sink {
  Sink(cudaError_t) {}
};
struct Result {
  Result(cudaError_t status) : status(status) {}
  cudaError_t status;
};

Result constructed(void *p) {
  Sink sink(cudaFree(p)); // finding: cuda-unchecked-call
  return cudaFree(p);
}
