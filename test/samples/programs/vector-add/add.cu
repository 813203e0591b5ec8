#include <cstdio>
#include <vector>

__global__ void add(const float *a, const float *b, float *sum, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> a(n), b(n), sum(n);
  for (int i = 0; i < n; ++i) {
    a[i] = i;
    b[i] = 2 * i;
  }

  float *d_a = nullptr, *d_b = nullptr, *d_sum = nullptr;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_sum, bytes);
  cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
  add<<<(n + 255) / 256, 256>>>(d_a, d_b, d_sum, n);
  cudaMemcpy(sum.data(), d_sum, bytes, cudaMemcpyDeviceToHost);

  double total = 0;
  for (float value : sum)
    total += value;
  printf("total = %.0f\n", total);

  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_sum);
}
