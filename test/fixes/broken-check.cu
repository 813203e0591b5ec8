// A check that overwrites the status which it is given is mended once, and then serves the other fixes.
// RUN: %check %s
#include <cstdio>
#include <cstdlib>

inline void check(cudaError_t code = cudaPeekAtLastError(), bool stop = true) {
  // FIXED: if (code == cudaSuccess) {
  // FIXED-NEXT: code = cudaDeviceSynchronize();
  // FIXED-NEXT: }
  code = cudaDeviceSynchronize();
  if (code != cudaSuccess) {
    std::puts("failed");
    if (stop)
      std::exit(1);
  }
}
__global__ void step(int) {}

void run(void *p, cudaStream_t stream) {
  check(cudaMemset(p, 0, 4)); // finding: cuda-unchecked-call
  // FIXED: {{^}} check(cudaMemset(p, 0, 4));
  step<<<1, 1>>>(0); // finding: cuda-unchecked-launch
  check();
  // FIXED: step<<<1, 1>>>(0);
  // FIXED-NEXT: check();
  // FIXED-NOT: check();
  cudaMemset(p, 1, 4); // finding: cuda-unchecked-call
  // FIXED: check(cudaMemset(p, 1, 4));
  step<<<1, 1>>>(1); // finding: cuda-unchecked-launch
  // FIXED: step<<<1, 1>>>(1);
  // FIXED-NEXT: check();
}

// The mend is enough for all that a later use covers, so no further wait is added.
// FIXED: void steps(
void steps(int n) {
  // FIXED-NOT: check(
  step<<<1, 1>>>(3); // finding: cuda-unchecked-launch
  int next = n + 1;
  if (n)
    step<<<1, 1>>>(next); // finding: cuda-unchecked-launch
  check();
}
// FIXED: step<<<1, 1>>>(next);
// FIXED-NEXT: check();
// FIXED-NEXT: }

// Work on a stream may be captured, which a wait would end.
void enqueue(void *p, cudaStream_t stream) {
  cudaMemsetAsync(p, 0, 4, stream); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaMemsetAsync(
  step<<<1, 1, 0, stream>>>(2); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_CHECK_LAUNCH(stream);
}
