// CUTIDY_SYNC waits for the launch's stream, and ends no capture: whichever
// kind of stream is captured, and whether or not the check is told the stream.
// REQUIRES: gpu
// RUN: %gpu_nvcc -I%runtime %s -o %t
// RUN: %gpu_nvcc -I%runtime %s --default-stream per-thread -o %t.per-thread
// RUN: env CUTIDY_SYNC=1 %t | FileCheck %s -DWAITED=1
// RUN: env CUTIDY_SYNC=1 %t.per-thread | FileCheck %s -DWAITED=1
// RUN: env CUTIDY_SYNC=0 %t | FileCheck %s -DWAITED=0

#include <cutidy/check.h>
#include <thread>

__global__ void spin(long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
}

static size_t capture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  cudaStream_t other;
  CUTIDY_CHECK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  CUTIDY_CHECK(cudaStreamBeginCapture(stream, mode));
  spin<<<1, 1, 0, stream>>>(0);
  CUTIDY_CHECK_LAUNCH(stream);
  spin<<<1, 1, 0, stream>>>(0);
  CUTIDY_CHECK_LAUNCH();

  const auto workBeside = [other] {
    spin<<<1, 1, 0, other>>>(0);
    CUTIDY_CHECK_LAUNCH(other);
    CUTIDY_CHECK_LAUNCH();
  };
  workBeside();
  std::thread(workBeside).join();

  cudaGraph_t graph;
  size_t nodes = 0;
  CUTIDY_CHECK(cudaStreamEndCapture(stream, &graph));
  CUTIDY_CHECK(cudaGraphGetNodes(graph, nullptr, &nodes));
  return nodes;
}

int main() {
  cudaStream_t blocking, nonBlocking;
  CUTIDY_CHECK(cudaStreamCreate(&blocking));
  CUTIDY_CHECK(cudaStreamCreateWithFlags(&nonBlocking, cudaStreamNonBlocking));

  spin<<<1, 1, 0, nonBlocking>>>(1000000000);
  CUTIDY_CHECK_LAUNCH(nonBlocking);
  printf("stream: %d\n", cudaStreamQuery(nonBlocking) == cudaSuccess);
  spin<<<1, 1>>>(1000000000);
  CUTIDY_CHECK_LAUNCH();
  printf("default: %d\n", cudaStreamQuery(nullptr) == cudaSuccess);
  // CHECK: stream: [[WAITED]]
  // CHECK: default: [[WAITED]]

  for (cudaStream_t stream : {blocking, nonBlocking, cudaStreamPerThread})
    for (cudaStreamCaptureMode mode :
         {cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal,
          cudaStreamCaptureModeRelaxed})
      printf("nodes: %zu\n", capture(stream, mode));
  // CHECK-COUNT-9: nodes: 2
}
