// RUN: %check %s
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                            \
  do {                                                                         \
    cudaError_t status_ = (call);                                              \
    if (status_ != cudaSuccess) {                                              \
      std::puts(cudaGetErrorString(status_));                                  \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

__global__ void step() {}
bool ready();

void onlySynchronizes() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  // MESSAGES: :[[@LINE-1]]:3: warning: a failed launch of 'step' would go unnoticed [cuda-unchecked-launch]
  CHECK(cudaDeviceSynchronize());
  // MESSAGES: :[[@LINE-1]]:9: note: this is no launch check
}

void returnsEarly() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  if (ready())
    return;
  // MESSAGES: :[[@LINE-1]]:5: note: 'returnsEarly' can return here without the check
  CHECK(cudaGetLastError());
}

static void forget() { cudaGetLastError(); }

void erased() {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  forget();
  // MESSAGES: :[[@LINE-1]]:3: note: this call erases the error
  // MESSAGES: :[[@LINE-6]]:24: note: this takes the last error, and its result is discarded
  CHECK(cudaGetLastError());
}

void checksBefore() {
  CHECK(cudaGetLastError());
  if (ready())
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
}

void forEver() {
  for (;;) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    CHECK(cudaDeviceSynchronize());
  }
}

template <typename T> __global__ void fill(T *) {}
template <typename T> void neverInstantiated(T *values) {
  fill<<<1, 1>>>(values); // finding: cuda-unchecked-launch
}

void oneCheckForAll(int n) {
  step<<<1, 1>>>();
  for (int i = 0; i < n; ++i)
    step<<<1, 1>>>();
  CHECK(cudaPeekAtLastError());
}

cudaError_t leavesOnFailure() {
  step<<<1, 1>>>();
  if (cudaError_t status = cudaDeviceSynchronize())
    return status;
  if (ready())
    throw 1;
  return cudaGetLastError();
}

void storedAndUnread() {
  step<<<1, 1>>>();
  cudaError_t status = cudaGetLastError(); // finding: cuda-unread-status
}
