// Makes the mistake that its argument names.
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>
#include <string>

__global__ void fill(float *out) { out[threadIdx.x] = 1; }

static void badBlas(float *data) {
  cublasHandle_t blas = nullptr;
  cublasCreate(&blas);
  const float one = 1;
  cublasSgemv(blas, CUBLAS_OP_N, 4, 4, &one, data, 1, data, 1, &one, data, 1);
  cublasDestroy(blas);
}

int main(int, char **argv) {
  const std::string mistake = argv[1];
  float *data = nullptr, *huge = nullptr;
  cufftHandle plan = 0;
  cudaMalloc(&data, 256 * sizeof(float));

  if (mistake == "block")
    fill<<<1, 2048>>>(data);
  if (mistake == "grid")
    fill<<<0, 256>>>(data);
  if (mistake == "shared")
    fill<<<1, 256, 1 << 20>>>(data);
  if (mistake == "none")
    fill<<<1, 256>>>(data);
  if (mistake == "address")
    fill<<<1, 256>>>(nullptr);
  if (mistake == "memory")
    cudaMalloc(&huge, size_t(1) << 46);
  if (mistake == "free")
    cudaFree(data);
  if (mistake == "cublas")
    badBlas(data);
  if (mistake == "cufft")
    cufftPlan1d(&plan, -8, CUFFT_C2C, 1);

  cudaDeviceSynchronize();
  cudaFree(data); // the last free
  puts("finished");
}
