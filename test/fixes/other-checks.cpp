// The fixes for statuses that are stored, asserted or cleared.
// RUN: %check %s -- -DNDEBUG
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

#define MUST(x) do { cudaError_t err = (x); if (err != cudaSuccess) std::abort(); } while (0)

cudaError_t stored(bool verbose, int n) {
  cudaError_t rc = cudaSetDevice(1); // finding: cuda-unread-status
  // FIXED: rc = cudaSetDevice(1);
  // FIXED-NEXT: {{^}}  MUST(rc);
  rc = cudaSetDevice(2); // finding: cuda-unread-status
  if (verbose) std::puts(cudaGetErrorString(rc));
  // FIXED: rc = cudaSetDevice(2);
  // FIXED-NEXT: CUTIDY_REPORT(rc);
  auto err = cudaSetDevice(3); // finding: cuda-unread-status
  // FIXED: CUTIDY_CHECK_RETURN(err);
  int number = cudaSetDevice(4); // finding: cuda-unread-status
  // MESSAGES: no fix: the variable does not hold the plain status
  cudaError_t last;
  if (n) last = cudaSetDevice(5); // finding: cuda-unread-status
  // FIXED: if (n) { last = cudaSetDevice(5); MUST(last); }
  return cudaSuccess;
}

void asserted(bool b) {
  assert(cudaSetDevice(1) == cudaSuccess); // finding: cuda-check-in-assert
  // FIXED: {{^}}  MUST(cudaSetDevice(1));
  if (b) assert(cudaSuccess == cudaSetDevice(2)); // finding: cuda-check-in-assert
  // FIXED: if (b) MUST(cudaSetDevice(2));
  assert(cudaSetDevice(3) != cudaErrorInvalidDevice); // finding: cuda-check-in-assert
  // FIXED: assert(cudaSetDevice(3) != cudaErrorInvalidDevice);
  assert(cudaSetDevice(4) /* kept */ == cudaSuccess); // finding: cuda-check-in-assert
  // FIXED: assert(cudaSetDevice(4) /* kept */ == cudaSuccess);
  cudaError_t rc;
  if (b) rc = cudaSetDevice(5); // finding: cuda-check-in-assert
  else rc = cudaSetDevice(6); // finding: cuda-check-in-assert
  assert(rc == cudaSuccess);
  // FIXED: else rc = cudaSetDevice(6);
  // FIXED-NEXT: {{^}}  MUST(rc);{{$}}
}

void cleared(bool verbose) {
  if (cudaGetLastError() != cudaSuccess)
    std::puts(cudaGetErrorString(cudaGetLastError())); // finding: cuda-cleared-error
  // FIXED: if (cudaPeekAtLastError() != cudaSuccess)
  // FIXED-NEXT: cudaGetErrorString(cudaGetLastError())
  cudaError_t first = cudaGetLastError();
  if (first != cudaSuccess)
    std::puts(cudaGetErrorName(cudaGetLastError())); // finding: cuda-cleared-error
  // FIXED: cudaGetErrorName(first)
  if (cudaGetLastError() != cudaSuccess) {
    if (verbose) std::puts(cudaGetErrorString(cudaGetLastError())); // finding: cuda-cleared-error
  }
  // FIXED: if (cudaGetLastError() != cudaSuccess) {
}
