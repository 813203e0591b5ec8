// RUN: %check %s --no-fix
// SUMMARY: Seen: 1 GPU call.
// SUMMARY-NEXT: Not seen: 2 launches and 7 GPU calls in inactive #if branches.
// SUMMARY-NEXT: 2 launches and 2 GPU calls are behind #ifdef GPU: add -- -DGPU{{$}}
// SUMMARY-NEXT: 3 GPU calls are behind the #else of #if !defined(FAST): add -- -DFAST{{$}}
// SUMMARY-NEXT: 2 GPU calls are behind #if CUDART_VERSION < 9000{{$}}

// RUN: cutidy %t.check --format=json | FileCheck %s --check-prefix=JSON
// JSON: "inactive": {
// JSON-NEXT: "launches": 2,
// JSON-NEXT: "calls": 7

#include <cuda_runtime_api.h>

cudaError_t run(void *data) {
#ifdef GPU
  cudaFree(data);
  first<<<1, 1>>>();
#if OTHER
  second<<<1, 1>>>();
#else
  puts(cudaGetErrorString(cudaFree(data)));
#endif
#define NO_SITE() cudaFree(0)
  // cudaFree(data);
#endif

#if CUDART_VERSION < 9000
  cudaThreadSynchronize();
  cudaThreadExit();
#endif

#if !defined(FAST)
  return cudaFree(data);
#else
  cudaSetDevice(0);
  cudaSetDevice(1);
  return cudaFree(data);
#endif
}
