#include <cmath>
#include <cstdio>
#include <cufft.h>

__global__ void scale(cufftComplex *signal, float factor) {
  signal[threadIdx.x].x *= factor;
  signal[threadIdx.x].y *= factor;
}

int main() {
  const int n = 64;
  cufftComplex wave[n], spectrum[n] = {}, back[n] = {};
  for (int i = 0; i < n; ++i)
    wave[i] = {cosf(2 * M_PI * 5 * i / n), sinf(2 * M_PI * 5 * i / n)};

  cufftComplex *signal = nullptr;
  cudaMalloc(&signal, sizeof wave);
  cudaMemcpy(signal, wave, sizeof wave, cudaMemcpyHostToDevice);

  cufftHandle plan = 0;
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  cufftExecC2C(plan, signal, signal, CUFFT_FORWARD);
  cudaMemcpy(spectrum, signal, sizeof spectrum, cudaMemcpyDeviceToHost);
  cufftExecC2C(plan, signal, signal, CUFFT_INVERSE);
  scale<<<1, n>>>(signal, 1.0f / n);
  cudaMemcpy(back, signal, sizeof back, cudaMemcpyDeviceToHost);

  int peak = 0;
  float error = 0;
  for (int i = 0; i < n; ++i) {
    if (spectrum[i].x > spectrum[peak].x)
      peak = i;
    error = fmaxf(error, hypotf(back[i].x - wave[i].x, back[i].y - wave[i].y));
  }
  printf("peak = %.1f at bin %d, round-trip error = %.3f\n", spectrum[peak].x,
         peak, error);

  cufftDestroy(plan);
  cudaFree(signal);
}
