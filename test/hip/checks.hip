// HIP code has CUDA's findings in its own words, with the real headers and with the built-in ones.
// RUN: %check %s
// RUN: %check %s --cuda-path=none
#include <cassert>
#include <cstdlib>
#include <hip/hip_runtime.h>
#include <hip/hip_ext.h>
#include <hip/hiprtc.h>

#define HIP_CHECK(call) do { hipError_t s = (call); if (s != hipSuccess) std::abort(); } while (0)
#define TWICE(call) do { if ((call) != hipSuccess) std::exit(call); } while (0)

template <int N, class T> __global__ void fill(T *v) { v[threadIdx.x] = N; }
__global__ void step(float *v) {}

void discarded(float *v) {
  hipMemset(v, 0, 4); // finding: cuda-unchecked-call
  // MESSAGES: warning: a failure of 'hipMemset' would go unnoticed
  // FIXED: HIP_CHECK(hipMemset(v, 0, 4));
}

void library(hiprtcProgram program) {
  hiprtcDestroyProgram(&program); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(hiprtcDestroyProgram(&program));
}

hipError_t overwritten(float **v) {
  hipError_t status = hipMalloc(v, 4); // finding: cuda-unread-status
  status = hipMemset(*v, 0, 4);
  return status;
}

void asserted(float *v) {
  assert(hipFree(v) == hipSuccess); // finding: cuda-check-in-assert
}

void repeated(float *v) {
  TWICE(hipFree(v)); // finding: cuda-double-evaluation
}

const char *cleared() {
  if (hipGetLastError() != hipSuccess)
    return hipGetErrorString(hipGetLastError()); // finding: cuda-cleared-error
  return nullptr;
}

void chevrons(float *v) {
  step<<<1, 1, 0, hipStreamDefault>>>(v); // finding: cuda-unchecked-launch
  // FIXED:      step<<<1, 1, 0, hipStreamDefault>>>(v);
  // FIXED-NEXT: HIP_CHECK(hipGetLastError());
}

void macro(float *v) {
  hipLaunchKernelGGL(HIP_KERNEL_NAME(fill<1, float>), 1, 1, 0, 0, v); // finding: cuda-unchecked-launch
  // MESSAGES: warning: a failed launch of 'fill' would go unnoticed
  // FIXED:      hipLaunchKernelGGL(HIP_KERNEL_NAME(fill<1, float>), 1, 1, 0, 0, v);
  // FIXED-NEXT: HIP_CHECK(hipGetLastError());
}

void function(float *v) {
  hipExtLaunchKernelGGL(step, 1, 1, 0, 0, nullptr, nullptr, 0, v); // finding: cuda-unchecked-launch
  // MESSAGES: warning: a failed launch of 'step' would go unnoticed
  // FIXED:      hipExtLaunchKernelGGL(step,
  // FIXED-NEXT: HIP_CHECK(hipGetLastError());
}

template <class T> void checked(T *v) {
  hipLaunchKernelGGL(step, 1, 1, 0, 0, v);
  HIP_CHECK(hipPeekAtLastError());
  hipExtLaunchKernelGGL(step, 1, 1, 0, 0, nullptr, nullptr, 0, v);
  HIP_CHECK(hipGetLastError());
}
template void checked(float *);
// SUMMARY: Seen: 5 launches
