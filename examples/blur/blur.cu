// Blurs a row of pixels. On a GPU it prints a wrong answer and exits 0.
#include <cstdio>
#include <vector>

__global__ void blur(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}

int main() {
  const int n = 2048;
  const size_t bytes = n * sizeof(float);
  std::vector<float> row(n, 1.0f);

  float *pixels;
  if (cudaMallocManaged(&pixels, 2 * bytes) != cudaSuccess)
    return 1;
  cudaMemcpy(pixels, row.data(), bytes, cudaMemcpyDefault);

  // A block holds at most 1024 threads, so this launch never starts. The
  // synchronize after it succeeds all the same.
  blur<<<1, n>>>(pixels, pixels + n, n);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;

  std::printf("%g\n", pixels[n + n / 2]);
  return cudaFree(pixels) != cudaSuccess;
}
