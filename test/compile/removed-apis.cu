// RUN: %check %s --no-fix
// SUMMARY-NOT: Not seen

//--- old.cu
texture<float, 2, cudaReadModeElementType> image;
__global__ void sample(float *out) { *out = tex2D(image, 0.5f, 0.5f); }

void old(cudaArray *array, float *out, cudaDeviceProp device) {
  image.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(image, array); // finding: cuda-unchecked-call
  sample<<<device.clockRate, 1>>>(out); // finding: cuda-unchecked-launch
  cudaThreadSynchronize(); // finding: cuda-unchecked-call
  // MESSAGES: warning: {{.*}}'cudaThreadSynchronize'
  cudaMemAdvise(out, 4, cudaMemAdviseSetReadMostly, 0); // finding: cuda-unchecked-call
  cudaError_t status = cudaUnbindTexture(image); // finding: cuda-unread-status
  if (cudaThreadExit() != cudaSuccess)
    abort();
}
//--- libraries.cpp
#include <cufft.h>
#include <curand.h>
bool parse(cufftResult result) { return result == CUFFT_PARSE_ERROR; }
void draw(curandGenerator_t generator) {
  curandGenerateLongGone(generator, 1); // finding: cuda-unchecked-call
  curandSafeCall(curandGenerateSeeds(generator));
}
//--- libraries.c
#include <curand.h>
void draw(curandGenerator_t generator) {
  curandGenerateLongGone(generator, 1); // finding: cuda-unchecked-call
  cudaThreadSynchronize(); // finding: cuda-unchecked-call
}
//--- own-names.cpp
// The project's declarations of these names are the ones that count.
#include <cuda_runtime.h>
struct texture {
  int surface;
};
static void cudaUnbindTexture() {}
int cudaBindTexture(texture);
void own(texture image) {
  cudaUnbindTexture();
  cudaBindTexture(image);
}
