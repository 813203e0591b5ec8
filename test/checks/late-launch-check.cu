// RUN: %check %s --checks=cuda-late-launch-check
#include <cstdio>

__global__ void step() {}

cudaError_t late(void *p) {
  step<<<1, 1>>>(); // finding: cuda-late-launch-check
  // MESSAGES: warning: the launch of 'step' is checked only after other GPU work
  step<<<1, 1>>>(); // finding: cuda-late-launch-check
  // MESSAGES: :[[@LINE-1]]:3: note: this comes first
  if (cudaError_t status = cudaFree(p))
    return status;
  return cudaGetLastError();
}

cudaError_t afterLoop(int n) {
  while (n--)
    step<<<1, 1>>>(); // finding: cuda-late-launch-check
  return cudaGetLastError();
}

void never() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}

cudaError_t inTime() {
  step<<<1, 1>>>();
  std::puts("launched");
  return cudaGetLastError();
}
