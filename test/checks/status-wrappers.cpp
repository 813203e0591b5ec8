// RUN: %check %s --checks=-cuda-stale-error
#include <cstdio>
#include <cuda_runtime_api.h>

cudaError_t latest;
static bool ok(cudaError_t status) { return status == cudaSuccess; }
static bool wipe(void *p) { return ok(cudaMemset(p, 0, 1)); }
static int wipeTwice(void *p) {
  if (!wipe(p))
    return -1;
  return cudaMemset(p, 0, 2) == cudaSuccess ? 0 : -1;
}
static bool logs(void *p) {
  if (cudaMemset(p, 0, 1) == cudaSuccess)
    return true;
  std::puts("failed");
  return false;
}
static bool stores(void *p) { return (latest = cudaMemset(p, 0, 1)) == cudaSuccess; }
static bool clears() { return cudaGetLastError() == cudaSuccess; }
static bool silenced(void *p) {
  (void)cudaMemset(p, 0, 1);
  return true;
}

void drops(void *p) {
  wipe(p); // finding: cuda-unchecked-call
  // MESSAGES: a failure of 'cudaMemset' would go unnoticed: only the result of 'wipe' tells of it
  wipeTwice(p); // finding: cuda-unchecked-call
  ok(cudaFree(p)); // finding: cuda-unchecked-call
  (void)wipe(p);
  logs(p);
  stores(p);
  clears();
  silenced(p);
}

static bool copies(void *p) {
  cudaMemcpy(p, p, 4, cudaMemcpyDeviceToDevice);
  return cudaGetLastError() == cudaSuccess;
}
void dropsLastError(void *p) {
  copies(p); // finding: cuda-unchecked-call
  // MESSAGES: a failure of 'cudaMemcpy' would go unnoticed: only the result of 'copies' tells of it
}
