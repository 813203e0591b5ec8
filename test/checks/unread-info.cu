// RUN: %check %s --no-fix --checks=-*,cuda-unread-info
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <thrust/device_vector.h>

cusolverDnHandle_t solver;
cublasHandle_t blas;
float *a, **batch, *work;
int *pivots, *pool();

void neverRead(int n) {
  int *info = nullptr;
  cudaMalloc((void **)&info, 2 * sizeof(int));
  cudaMemset(info, 0, 2 * sizeof(int));
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, info); // finding: cuda-unread-info
  cusolverDnSgetrs(solver, CUBLAS_OP_N, n, 1, a, n, pivots, work, n, info + 1);
  cublasSgetrfBatched(blas, n, batch, n, pivots, &info[1], 1); // finding: cuda-unread-info
  if (info)
    cudaFree(info);
}
void isNull(int n) {
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, nullptr); // finding: cuda-unread-info
  cusolverDnSgetrf(solver, n, n, a, n, work, nullptr, pivots);
}
int inVectors(int n) {
  thrust::device_vector<int> unread(1), read(1);
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, unread.data().get()); // finding: cuda-unread-info
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, thrust::raw_pointer_cast(read.data()));
  return read[0];
}
void readOrShared(int n, int *host, int *given) {
  int *copied, *borrowed = pool(), *fetched;
  cudaMalloc(&copied, sizeof(int));
  cudaMalloc(&fetched, sizeof(int));
  for (int *info : {given, pivots})
    cusolverDnSgetrf(solver, n, n, a, n, work, pivots, info);
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, copied);
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, borrowed);
  cusolverDnSgetrf(solver, n, n, a, n, work, pivots, fetched);
  cudaMemcpyAsync(host, copied, sizeof(int), cudaMemcpyDeviceToHost);
  cublasGetVectorAsync(1, sizeof(int), fetched, 1, host, 1, nullptr);
}
