// With this macro, hipLaunchKernelGGL is a function whose body has no `<<<`.
// RUN: %check %s
// RUN: %check %s --cuda-path=none
#define HIP_TEMPLATE_KERNEL_LAUNCH
#include <hip/hip_runtime.h>

template <int A, int B, class T> __global__ void step(T *) {}

void run(float *v) {
  hipLaunchKernelGGL(step<1, 2>, 1, 1, 0, 0, v); // finding: cuda-unchecked-launch
  // MESSAGES: warning: a failed launch of 'step' would go unnoticed
#ifdef MORE
  hipLaunchKernelGGL(step<3, 4>, 1, 1, 0, 0, v);
#endif
}
// SUMMARY: Seen: 1 launch
// SUMMARY: Not seen: 1 launch in inactive
