// Findings that stand without a fix, and say why.
// RUN: %check %s -- -rdc=true --extended-lambda
#include <cuda.h>

void routine(int *n, cudaStream_t s, CUevent e, CUcontext c) {
  cudaGetDeviceCount(n); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cudaGetDeviceCount(n);
  // MESSAGES: no fix: this call can fail in a correct program
  cudaStreamQuery(s); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cudaStreamQuery(s);
  cuEventQuery(e); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cuEventQuery(e);
  cuCtxEnablePeerAccess(c, 0); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cuCtxEnablePeerAccess(c, 0);
}

__global__ void kernel(int *p) {
  cudaMemsetAsync(p, 0, 4); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cudaMemsetAsync(p, 0, 4);
  // MESSAGES: no fix: it is in device code
  [p] {
    cudaMemsetAsync(p, 1, 4); // finding: cuda-unchecked-call
    // FIXED: {{^ *}}cudaMemsetAsync(p, 1, 4);
  }();
}

__host__ __device__ void both(int *p) {
  cudaMemsetAsync(p, 2, 4); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cudaMemsetAsync(p, 2, 4);
  // MESSAGES: no fix: this line is compiled for the device too
#if !defined(__CUDA_ARCH__)
  cudaMemset(p, 3, 4); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaMemset(p, 3, 4))
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#else
  cudaMemsetAsync(p, 4, 4); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}cudaMemsetAsync(p, 4, 4);
#endif
#if (defined(__CUDA_ARCH__) && (__CUDA_ARCH__ > 0))
#else
  cudaMemset(p, 5, 4); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaMemset(p, 5, 4))
#endif
}

#define CLEAR(p) cudaMemset(p, 0, 4)
void tick();
#define TIMED(statement) do { statement; tick(); } while (0)
#ifndef DEBUG
#define DEBUG_CHECK(call) do { call; tick(); } while (0)
#endif
#define gpuFree cudaFree
void macros(int *p, bool b) {
  CLEAR(p); // finding: cuda-unchecked-call
  // FIXED: {{^}}  CUTIDY_CHECK(CLEAR(p));
  TIMED(cudaMemset(p, 6, 4)); // finding: cuda-unchecked-call
  // FIXED: {{^}}  TIMED(CUTIDY_CHECK(cudaMemset(p, 6, 4)));
  DEBUG_CHECK(cudaMemset(p, 9, 4)); // finding: cuda-unchecked-call
  // FIXED: {{^}}  DEBUG_CHECK(cudaMemset(p, 9, 4));
  // MESSAGES: no fix: the macro that is given the call has to check it
  TIMED({ cudaMemset(p, 7, 4); }); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaMemset(p, 7, 4))
  gpuFree(p); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(gpuFree(p));
  b && cudaMemset(p, 8, 4); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}b && cudaMemset(p, 8, 4);
  // MESSAGES: no fix: the call is part of a larger expression
  cudaMemset(p, // finding: cuda-unchecked-call
#ifdef ONES
             1,
#else
             0,
#endif
             4);
  // FIXED: {{^}}  cudaMemset(p,{{$}}
  // MESSAGES: no fix: a preprocessor directive splits the statement
}

void returned(int *p) {
  return kernel<<<1, 1>>>(p); // finding: cuda-unchecked-launch
  // MESSAGES: no fix: the launch is no statement of its own
}

struct Owner { int size; float *data; };
void foreignPointers(Owner &owner, float &first, float *array) {
  cudaFree(&owner.data); // finding: cuda-unchecked-call
  // FIXED: {{^}}  cudaFree(&owner.data);
  // MESSAGES: no fix: this pointer is not one that the library has allocated
  float *made = new float[4], *got = (float *)malloc(4), *reused = new float;
  cudaFree(made); // finding: cuda-unchecked-call
  // FIXED: {{^}}  cudaFree(made);
  cudaFreeHost(got); // finding: cuda-unchecked-call
  // FIXED: {{^}}  cudaFreeHost(got);
  (void)cudaMalloc(&reused, 4);
  cudaFree(reused); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaFree(reused));
  cudaFree(&first); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaFree(&first));
  cudaFree(&array[0]); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaFree(&array[0]));
}
