#include <cstdio>
#include <cublas_v2.h>
#include <cuda_runtime.h>

int main() {
  // Column-major: A is 2 by 3 and B is 3 by 2.
  const float a[] = {1, 4, 2, 5, 3, 6};
  const float b[] = {7, 9, 11, 8, 10, 12};
  float c[4] = {};
  const float one = 1, zero = 0;

  cublasHandle_t blas = nullptr;
  cublasCreate(&blas);
  float *d_a = nullptr, *d_b = nullptr, *d_c = nullptr;
  cudaMalloc(&d_a, sizeof a);
  cudaMalloc(&d_b, sizeof b);
  cudaMalloc(&d_c, sizeof c);
  cublasSetMatrix(2, 3, sizeof(float), a, 2, d_a, 2);
  cublasSetMatrix(3, 2, sizeof(float), b, 3, d_b, 3);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &one, d_a, 2, d_b, 3,
              &zero, d_c, 2);
  float sum = 0;
  cublasSasum(blas, 4, d_c, 1, &sum);
  cublasGetMatrix(2, 2, sizeof(float), d_c, 2, c, 2);
  printf("product = [%g %g; %g %g], sum = %g\n", c[0], c[2], c[1], c[3], sum);

  float *buffers[] = {d_a, d_b, d_c};
  for (float *buffer : buffers)
    cudaFree(buffer);
  cublasDestroy(blas);
}
