// With the real driver: each failure gets its own reason and no other's, a
// reported failure is not blamed on the next launch, and explaining one ends no
// capture.
// REQUIRES: gpu
// RUN: %gpu_nvcc -I%runtime %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not='  driver:' --implicit-check-not='error in'

#include <cutidy/check.h>
#include <thread>

__global__ void nothing() {}

// Runs after the runtime has begun to unload.
__attribute__((destructor)) static void late() {
  CUTIDY_REPORT(cudaFree(nullptr));
}

int main() {
  char host[1024], *memory = nullptr, *huge = nullptr;
  CUTIDY_CHECK(cudaMalloc(&memory, 4));

  // More tolerated failures than the driver's log holds.
  for (int i = 0; i < 1000; ++i)
    nothing<<<0, 1>>>();
  (void)cudaGetLastError();

  nothing<<<1, 1, 1 << 20>>>();
  std::thread([] { nothing<<<1, 2048>>>(); }).join();
  CUTIDY_REPORT_LAUNCH();
  // CHECK: explanations.cu:[[@LINE-1]]: CUDA runtime error in main
  // CHECK: {{^}}  driver: Requested dynamic shared memory size

  CUTIDY_REPORT(cudaSetDevice(99));
  // CHECK: explanations.cu:[[@LINE-1]]: CUDA runtime error in main
  // CHECK: {{^}}  driver: Invalid device number 99

  (void)cudaSetDevice(98);
  CUTIDY_REPORT(cudaMemcpy(memory, host, 4, static_cast<cudaMemcpyKind>(7)));
  // CHECK: error in main: cudaErrorInvalidMemcpyDirection

  // The first of these logs only a reason, and the second only its status.
  (void)cudaGetDevice(nullptr);
  CUTIDY_REPORT(cudaFree(host));
  // CHECK: error in main: cudaErrorInvalidValue

  (void)cudaEventRecord(nullptr);
  CUTIDY_REPORT(cudaMalloc(&huge, size_t(1) << 46));
  // CHECK: error in main: cudaErrorMemoryAllocation
  nothing<<<1, 1>>>();
  CUTIDY_CHECK_LAUNCH();

  cudaGraph_t graph;
  const cudaStream_t stream = cudaStreamPerThread;
  CUTIDY_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  CUTIDY_REPORT(cudaSetDevice(97));
  // CHECK: explanations.cu:[[@LINE-1]]: CUDA runtime error in main
  // CHECK: {{^}}  driver: Invalid device number 97
  CUTIDY_CHECK(cudaStreamEndCapture(stream, &graph));
  puts("finished");
  // CHECK: finished
}
