// A check may clear an error that the next one would only have logged, but none that a caller is told of.
// RUN: %check %s
#include <cstdio>
#define LOG(x) do { if ((x) != cudaSuccess) std::puts(#x); } while (0)
__global__ void k(int) {}
void logged(bool again) {
  k<<<1, 1>>>(0); // finding: cuda-unchecked-launch
  // FIXED: LOG(cudaGetLastError());
  if (!again) return;
  k<<<1, 1>>>(1);
  LOG(cudaGetLastError());
}
int told(bool again) {
  k<<<1, 1>>>(2); // finding: cuda-unchecked-launch
  // FIXED: LOG(cudaPeekAtLastError());
  if (!again) return 0;
  return cudaGetLastError();
}
