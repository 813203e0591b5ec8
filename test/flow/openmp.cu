// Each thread of a parallel region has a last error of its own.
// RUN: %check %s -- -Xcompiler -fopenmp
// Without OpenMP there is only one thread.
// RUN: %cutidy --no-cache %s
#include <cstdlib>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void step() {}
void work(int);

void checkedAfter(int count) {
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  MUST(cudaGetLastError());
  // MESSAGES: openmp.cu:[[@LINE-1]]:{{.*}} note: this is outside the parallel region
}

void leaves() { step<<<1, 1>>>(); } // finding: cuda-unchecked-launch
void throughCallee() {
#pragma omp parallel
  { leaves(); }
  MUST(cudaGetLastError());
}

void checkedWithin(int count) {
#pragma omp parallel
  {
    if (count)
      step<<<1, 1>>>();
    if (count)
      MUST(cudaGetLastError());
  }
}

void aroundTheRegion(int count) {
  step<<<1, 1>>>();
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    work(i);
  MUST(cudaGetLastError());
}

void onTheFirstThread() {
#pragma omp parallel
  {
#pragma omp master
    step<<<1, 1>>>();
  }
  MUST(cudaGetLastError());
}
