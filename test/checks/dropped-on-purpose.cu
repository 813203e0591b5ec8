// A discarded status is no finding if the failure is seen anyway, or cannot happen.
// RUN: %check %s --no-fix
#include <cstdio>
#include <cstdlib>

#define MUST(call) do { if ((call) != cudaSuccess) abort(); } while (0)
#define TIMED(...) { __VA_ARGS__ }
#define WIPE(p) do { cudaMemset(p, 0, 4); } while (0)
__global__ void step() {}

void reads() { MUST(cudaGetLastError()); }
void launchesFirst() {
  step<<<1, 1>>>();
  reads();
}

void runOfCalls(void *p, bool again) {
  cudaMemset(p, 0, 4);
  WIPE(p);
  (void)cudaMemset(p, 1, 4);
  cudaFree(p);
  reads();
}

void brokenRuns(void *p) {
  cudaMemset(p, 0, 4); // finding: cuda-unchecked-call
  // MESSAGES: [[@LINE-1]]:3: warning: a failure of 'cudaMemset' would only show at a later check
  launchesFirst();
  TIMED(cudaMemset(p, 1, 4); step<<<1, 1>>>(); reads();) // finding: cuda-unchecked-call
  cudaMemset(p, 2, 4); // finding: cuda-unchecked-call
  MUST(cudaDeviceSynchronize());
  reads();
  cudaFree(p); // finding: cuda-unchecked-call
  // MESSAGES: [[@LINE-1]]:3: warning: a failure of 'cudaFree' would go unnoticed
}

cudaError_t wait(bool fatal = true) {
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess && fatal)
    abort();
  return status;
}
cudaError_t tolerant() {
  cudaError_t status = cudaDeviceSynchronize();
  if (status == cudaErrorInvalidValue)
    abort();
  return status;
}
void onlySuccess(bool fatal) {
  wait();
  wait(false); // finding: cuda-unchecked-call
  wait(fatal); // finding: cuda-unchecked-call
  tolerant(); // finding: cuda-unchecked-call
}

void resets(int argc) {
  if (cudaSetDevice(0) != cudaSuccess) {
    cudaDeviceReset();
    puts("no device");
    exit(1);
  }
  if (cudaSetDevice(1) != cudaSuccess) // finding: cuda-stale-error
    cudaDeviceReset(); // finding: cuda-unchecked-call
  if (argc < 2) {
    cudaDeviceReset(); // finding: cuda-unchecked-call
    exit(0);
  }
}

void overwrites(cudaError_t status) {
  if ((status = cudaDeviceSynchronize()))
    abort();
}
void combines(cudaError_t status) {
  status = status ? status : cudaDeviceSynchronize();
  MUST(status);
}
void checkers(void *p) {
  combines(cudaFree(p));
  overwrites(cudaFree(p)); // finding: cuda-unchecked-call
  // MESSAGES: note: 'overwrites' overwrites it before looking at it
}
