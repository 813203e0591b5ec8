// RUN: %check %s --checks=-cuda-faulty-status-test
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status_ = (call);                                              \
    if (status_ != cudaSuccess)                                                \
      std::exit(1);                                                            \
  } while (0)

__global__ void step() {}
static void run() {
  step<<<1, 1>>>();
  CHECK(cudaGetLastError());
}

void fallsBack(void **p) {
  if (cudaMalloc(p, 64) != cudaSuccess) // finding: cuda-stale-error
    CHECK(cudaMallocManaged(p, 64));
  // FIXED:      if (cudaMalloc(p, 64) != cudaSuccess) {
  // FIXED-NEXT:   cudaGetLastError(); // clear the tolerated error
  // FIXED-NEXT:   CHECK(cudaMallocManaged(p, 64));
  // FIXED-NEXT: }
  // MESSAGES: warning: a failure of 'cudaMalloc' is tolerated but not cleared
  // MESSAGES: :14:3: note: this launch would take the blame
  // MESSAGES: :15:9: note: its check reads the old error here
  run();
}

static void connect() {
  cudaError_t status = cudaDeviceEnablePeerAccess(1, 0); // finding: cuda-stale-error
  if (status != cudaSuccess && status != cudaErrorPeerAccessAlreadyEnabled)
    std::exit(1);
}
void inCaller() {
  connect();
  run();
}

void exceptOne() {
  cudaError_t status = cudaDeviceEnablePeerAccess(1, 0); // finding: cuda-stale-error
  if (status != cudaErrorPeerAccessAlreadyEnabled)
    CHECK(status);
  run();
}

void clears(void **p) {
  if (cudaMalloc(p, 64) != cudaSuccess)
    cudaGetLastError();
  run();
}

void clearsBeforeLaunch(void **p) {
  if (cudaMalloc(p, 64) != cudaSuccess)
    std::puts("no memory");
  cudaGetLastError();
  run();
}

void logsThenStops(void **p) {
  cudaError_t status = cudaMalloc(p, 64);
  if (status != cudaSuccess)
    std::puts("no memory");
  CHECK(status);
  run();
}

static bool reserve(void **p) {
  if (cudaMalloc(p, 64) != cudaSuccess)
    return false;
  return true;
}
bool tellsCaller(void **p) {
  if (!reserve(p))
    return false;
  run();
  return true;
}

void polls(cudaStream_t stream) {
  while (cudaStreamQuery(stream) != cudaSuccess)
    ;
  run();
}

static void insist(cudaError_t status) {
  if (status != cudaSuccess)
    std::exit(1);
}
void handedOn(void **p) {
  cudaError_t status = cudaMalloc(p, 64);
  if (status == cudaErrorMemoryAllocation)
    std::puts("no memory");
  insist(status);
  run();
}
void anotherHandedOn(void **p) {
  if (cudaMalloc(p, 64) != cudaSuccess) { // finding: cuda-stale-error
    cudaError_t status = cudaMallocManaged(p, 64);
    insist(status);
  }
  run();
}
