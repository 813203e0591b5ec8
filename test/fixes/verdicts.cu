// A function that gathers its failures in a flag gets its fixes in that form, and one check serves a nest of launches.
// RUN: %check %s
#include <cstdio>

bool check(cudaError_t status, const char *what) {
  if (status != cudaSuccess)
    std::puts(what);
  return status == cudaSuccess;
}
__global__ void step(int) {}

bool choose() {
  if (!check(cudaSetDevice(0), "no device"))
    return false;
  return true;
}

bool gathers(void *p) {
  bool ok = check(cudaMemset(p, 0, 4), "gathers fill");
  cudaDeviceSynchronize(); // finding: cuda-unchecked-call
  // FIXED: ok &= check(cudaDeviceSynchronize(), "gathers device synchronize");
  ok &= check(cudaFree(p), "gathers free");
  return ok;
}

// FIXED: bool setsLater(
bool setsLater(void *p, int n) {
  // FIXED: (void)cudaGetLastError();
  // FIXED-NEXT: for (
  for (int i = 0; i < n; ++i)
    if (i % 2)
      step<<<1, 1>>>(0); // finding: cuda-unchecked-launch
    else
      step<<<1, 1>>>(1); // finding: cuda-unchecked-launch
  // FIXED-NOT: check(
  // FIXED: bool ok = check(cudaDeviceSynchronize(), "wait");
  // FIXED-NEXT: ok &= check(cudaGetLastError(), "setsLater launch failed");
  bool ok = check(cudaDeviceSynchronize(), "wait");
  ok &= check(cudaFree(p), "end");
  return ok;
}

// FIXED: bool returns(
bool returns(int n) {
  // FIXED: (void)cudaGetLastError();
  if (n)
    step<<<1, 1>>>(0); // finding: cuda-unchecked-launch
  else
    step<<<1, 1>>>(1); // finding: cuda-unchecked-launch
  // FIXED-NOT: check(
  // FIXED: step<<<1, 1>>>(1);
  // FIXED-NEXT: if (!check(cudaGetLastError(), "returns launch failed"))
  // FIXED-NEXT: return false;
  return true;
}

// Neither an accessor in another file nor an #if splits the group.
struct Handle {
  cudaStream_t operator*() const;
};
// FIXED: bool slices(
bool slices(int n, Handle stream) {
  // FIXED: (void)cudaGetLastError();
  // FIXED-NEXT: for (
  for (int i = 0; i < n; ++i) {
#ifdef TRACE
    std::puts("slice");
#endif
    step<<<1, 1, 0, *stream>>>(i); // finding: cuda-unchecked-launch
  }
  // FIXED: {{^  }}}
  // FIXED-NEXT: if (!check(cudaGetLastError(), "step launch failed"))
  return true;
}

// A test would add nothing to the `return` that follows.
bool givesUp(void *p, bool full) {
  if (full) {
    cudaFree(p); // finding: cuda-unchecked-call
    // FIXED: {{^ *}}check(cudaFree(p),
    return false;
  }
  return true;
}

// The flag would be overwritten, or is not what the caller gets.
bool overwritten(void *p) {
  bool ok = true;
  cudaMemset(p, 0, 4); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}CUTIDY_{{.*}}(cudaMemset(p, 0, 4));
  ok = check(cudaFree(p), "end");
  return ok;
}
bool bypassed(void *p, bool early) {
  bool ok = true;
  cudaMemset(p, 0, 8); // finding: cuda-unchecked-call
  // FIXED: {{^ *}}CUTIDY_{{.*}}(cudaMemset(p, 0, 8));
  if (early)
    return true;
  ok &= check(cudaFree(p), "end");
  return ok;
}
