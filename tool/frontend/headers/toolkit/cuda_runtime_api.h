// The little of the CUDA runtime that a parse needs to have spelled out, for a
// machine with no toolkit. recovery/LibraryNames.h declares the rest by name.
#pragma once
#include "common/vectors.h"
#include <crt/host_defines.h>
#include <stddef.h>

#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
// Projects test for the real headers by their include guards.
#define __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__

typedef enum cudaError { cudaSuccess = 0, cudaErrorNotReady = 600 } cudaError_t;
typedef struct CUstream_st *cudaStream_t;
#define cudaStreamDefault 0
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
typedef struct CUevent_st *cudaEvent_t;
typedef struct cudaArray *cudaArray_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

// Most programs read some of these fields.
typedef struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin,
      sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock,
      maxThreadsPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
} cudaDeviceProp;
typedef struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion,
      maxDynamicSharedSizeBytes;
} cudaFuncAttributes;

#ifdef __cplusplus
extern "C" {
#endif
// A check macro is understood only if its names resolve, even where it is
// unused.
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
const char *cudaGetErrorString(cudaError_t);
const char *cudaGetErrorName(cudaError_t);
#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
// Clang turns `<<<...>>>` into a call of this.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                CUstream_st * = 0);
// In device code it turns into a call of these.
extern "C" void *cudaGetParameterBuffer(size_t, size_t);
extern "C" cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned,
                                        cudaStream_t);
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
// nvcc has these for host code too. A project's own overloads are a better
// match.
template <class A, class B> auto min(A a, B b, ...) -> decltype(+a + b);
template <class A, class B> auto max(A a, B b, ...) -> decltype(+a + b);
#endif
