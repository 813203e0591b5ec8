// RUN: %check %s
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <nvrtc.h>

struct Api {
  CUresult (*init)(unsigned);
};

int start(struct Api *api, cufftHandle plan, nvrtcProgram *program) {
  api->init(0); // finding: cuda-unchecked-call
  cufftDestroy(plan); // finding: cuda-unchecked-call
  nvrtcDestroyProgram(program); // finding: cuda-unchecked-call
  (void)cudaDeviceSynchronize();
  return cudaDeviceReset();
}
