// Code that does not parse may be the check, and does not hide the rest.
// RUN: %check %s --no-fix
#include <framework/not_installed.h>

__global__ void step() {}

void unknownCheck() {
  step<<<1, 1>>>();
  FRAMEWORK_LAUNCH_CHECK();
}

void unknownWrapper(void *p) {
  FRAMEWORK_CHECK(cudaFree(p));
  step<<<1, 1>>>();
  FRAMEWORK_CHECK(cudaGetLastError());
}

void unknownReader(void *p) {
  cudaError_t status = cudaFree(p);
  framework::Log(status) << "done";
}

cudaError_t unknownDispatcher(int type) {
  FRAMEWORK_DISPATCH(type, "step", ([&] { step<<<1, 1>>>(); }));
  return cudaGetLastError();
}

void stillSeen(void *p) {
  framework::start();
  cudaFree(p); // finding: cuda-unchecked-call
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}
