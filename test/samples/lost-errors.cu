// Each check of what is done about a failure has a mistake here. cutidy reports
// it, as a test of the checks requires, and the real runtime shows the error lost.
// REQUIRES: gpu
// RUN: %gpu_nvcc -DNDEBUG %s -lcusolver -o %t
// RUN: %t | FileCheck %s
// RUN: %t unawaited
// RUN: if %t awaited; then exit 1; fi
// RUN: { %t cleanup 2>&1 || echo "status $?"; } | FileCheck %s --check-prefix=CLEANUP

#include <cstdio>
#include <cstdlib>
#include <cusolverDn.h>
#include <stdexcept>
#include <string>

static void require(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorName(status));
}
static void require(cusolverStatus_t status) {
  if (status != CUSOLVER_STATUS_SUCCESS)
    std::abort();
}
#ifdef NDEBUG
#define VERIFY(call) (void)(call)
#else
#define VERIFY(call) require(call)
#endif

constexpr size_t TooMuch = size_t(1) << 46;
__global__ void store(int *place) {
  if (place)
    *place = 1;
}
static int *const Nowhere = reinterpret_cast<int *>(8);

static void stale() {
  void *memory;
  try {
    require(cudaMalloc(&memory, TooMuch)); // finding: cuda-stale-error
  } catch (const std::runtime_error &) {
    require(cudaMalloc(&memory, 4));
  }
  store<<<1, 1>>>(nullptr);
  printf("good launch: %s\n", cudaGetErrorName(cudaGetLastError()));
  // CHECK: good launch: cudaErrorMemoryAllocation
}

static cudaError_t swallowed(void **memory) {
  if (cudaMalloc(memory, TooMuch) != cudaSuccess) { // finding: cuda-swallowed-error
    (void)cudaGetLastError();
    return cudaSuccess;
  }
  puts("allocated");
  return cudaSuccess;
}

static bool reserve(void **memory) {
  return cudaMalloc(memory, TooMuch) == cudaSuccess;
}

static void dropped() {
  void *memory = nullptr;
  printf("swallowed: %s\n", cudaGetErrorName(swallowed(&memory)));
  reserve(&memory); // finding: cuda-unchecked-call
  VERIFY(cudaMalloc(&memory, TooMuch)); // finding: cuda-check-in-assert
  (void)cudaGetLastError();
  printf("went on with memory: %d\n", memory != nullptr);
  // CHECK-NEXT: swallowed: cudaSuccess
  // CHECK-NEXT: went on with memory: 0
}

static void showLast() { puts(cudaGetErrorString(cudaGetLastError())); }
static void cleared() {
  store<<<1, 2048>>>(nullptr);
  if (cudaGetLastError() != cudaSuccess)
    showLast(); // finding: cuda-cleared-error
  // CHECK-NEXT: no error
}

static void singular() {
  cusolverDnHandle_t solver;
  float *zeros;
  int *unread, *info;
  require(cusolverDnCreate(&solver));
  require(cudaMalloc(&zeros, 1 << 20));
  require(cudaMemset(zeros, 0, 1 << 20));
  require(cudaMalloc(&unread, sizeof(int)));
  require(cudaMallocManaged(&info, sizeof(int)));
  const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
  require(cusolverDnSpotrf(solver, lower, 2, zeros, 2, zeros + 64, 1 << 16, unread)); // finding: cuda-unread-info
  require(cusolverDnSpotrf(solver, lower, 2, zeros + 32, 2, zeros + 64, 1 << 16, info));
  require(cudaDeviceSynchronize());
  printf("success, but info is %d\n", *info);
  // CHECK-NEXT: success, but info is 1
}

static void polled() {
  store<<<1, 1>>>(Nowhere);
  require(cudaGetLastError());
  while (cudaStreamQuery(nullptr) == cudaErrorNotReady) { // finding: cuda-faulty-status-test
  }
  puts("taken for done");
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  // CHECK-NEXT: taken for done
  // CHECK-NEXT: cudaErrorIllegalAddress
}

struct Buffer {
  void *memory = nullptr;
  ~Buffer() { require(cudaFree(memory)); } // finding: cuda-throwing-cleanup
};

static void cleanup() {
  try {
    Buffer buffer;
    store<<<1, 1>>>(Nowhere);
    require(cudaGetLastError());
    require(cudaDeviceSynchronize());
  } catch (const std::runtime_error &) {
    puts("handled");
    std::exit(0);
  }
  // CLEANUP: terminate called
  // CLEANUP: status 134
}

int main(int count, char **arguments) {
  const std::string mode = count > 1 ? arguments[1] : "";
  if (mode == "cleanup") {
    cleanup();
  } else if (mode.empty()) {
    stale();
    dropped();
    cleared();
    singular();
    polled();
  } else {
    store<<<1, 1>>>(Nowhere); // finding: cuda-unawaited-kernel
    require(cudaGetLastError());
    if (mode == "awaited")
      return cudaDeviceSynchronize() != cudaSuccess;
  }
}
