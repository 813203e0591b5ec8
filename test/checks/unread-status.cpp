// RUN: %check %s -- -std=c++17
#include <cstdlib>
#include <cuda_runtime_api.h>

bool ready();
void use(cudaError_t);
void keep(cudaError_t *);
static void swallow(cudaError_t) {}
static void quit() { std::exit(1); }

cudaError_t overwritten(void *p) {
  cudaError_t status = cudaFree(p); // finding: cuda-unread-status
  // MESSAGES: warning: the status of 'cudaFree' is stored in 'status' but can go unread
  status = cudaDeviceSynchronize();
  // MESSAGES: :[[@LINE-1]]:3: note: it is overwritten here
  return status;
}

void earlyReturn(void *p) {
  int status = cudaFree(p); // finding: cuda-unread-status
  if (ready())
    return;
  // MESSAGES: :[[@LINE-1]]:5: note: 'earlyReturn' returns here without reading it
  if (status)
    std::abort();
}

cudaError_t onlyTheLast(void **p, int n) {
  cudaError_t status = cudaSuccess;
  for (int i = 0; i < n; ++i)
    status = cudaFree(p[i]); // finding: cuda-unread-status
  return status;
}

void swallowed(void *p) {
  auto status = cudaFree(p); // finding: cuda-unread-status
  swallow(status);
}

void summedAndForgotten(void *p) {
  int failed = 0;
  failed |= cudaFree(p); // finding: cuda-unread-status
  failed |= cudaDeviceReset(); // finding: cuda-unread-status
}

int summed(void *p) {
  int failed = cudaFree(p);
  failed |= cudaDeviceReset();
  return failed;
}

cudaError_t chained(void *p) {
  cudaError_t status = cudaFree(p);
  if (status == cudaSuccess)
    status = cudaDeviceReset();
  return status;
}

cudaError_t firstFailureWins(void *p) {
  cudaError_t first = cudaFree(p), second = cudaDeviceReset();
  if (first != cudaSuccess)
    return first;
  return second;
}

void leavesTheProgram(void *p) {
  cudaError_t status = cudaFree(p);
  if (ready())
    throw 1;
  if (ready()) {
    quit();
    return;
  }
  use(status);
}

void sameCondition(void *p, bool owns) {
  cudaError_t status = cudaSuccess;
  if (owns)
    status = cudaFree(p);
  ready();
  if (owns)
    use(status);
}

struct Holder {
  cudaError_t last;
  void drop(void *p, cudaError_t &out) {
    last = cudaFree(p);
    out = cudaDeviceReset();
  }
};

void otherReads(void *p) {
  cudaError_t dismissed = cudaFree(p);
  (void)dismissed;
  [[maybe_unused]] cudaError_t marked = cudaFree(p);
  cudaError_t lent = cudaFree(p);
  keep(&lent);
  cudaError_t captured;
  auto later = [&] { use(captured); };
  captured = cudaFree(p);
  later();
  cudaError_t covered = cudaFree(p);
  covered = cudaGetLastError();
  use(covered);
}

int cleanup(void *p) {
  cudaError_t status = cudaFree(p);
  if (status != cudaSuccess)
    goto done;
  status = cudaDeviceReset();
done:
  return status;
}

void polled(cudaStream_t stream) {
  cudaError_t status;
  do
    status = cudaStreamQuery(stream);
  while (status == cudaErrorNotReady); // finding: cuda-faulty-status-test
}

cudaError_t retried(void *p, int tries) {
  cudaError_t status;
  do
    status = cudaFree(p);
  while (--tries && status != cudaSuccess);
  return status;
}

void boundToReference(void *p) {
  const cudaError_t &unread = cudaFree(p); // finding: cuda-unread-status
  auto &&read = cudaFree(p);
  use(read);
}

bool clearsUnderAName(void **p) {
  if (cudaMalloc(p, 4) != cudaSuccess) {
    cudaError_t cleared = cudaGetLastError();
    return false;
  }
  cudaError_t unread = cudaGetLastError(); // finding: cuda-unread-status
  return true;
}
