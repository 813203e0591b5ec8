// The little of the HIP runtime that a parse needs to have spelled out, for a
// machine with no ROCm. recovery/LibraryNames.h declares the rest by name.
#pragma once
#include "../../toolkit/common/vectors.h"
#include <hip/hip_version.h>
// Programs rely on the real header to include these.
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Projects test for the real header by its include guard.
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

// In HIP files, Clang's own wrapper header defines the keywords.
#ifndef __HIP__
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#endif
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIP_SYMBOL(symbol) symbol
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

typedef enum hipError_t { hipSuccess = 0, hipErrorNotReady = 600 } hipError_t;
typedef struct ihipStream_t *hipStream_t;
#define hipStreamDefault 0
#define hipStreamPerThread ((hipStream_t)2)
typedef struct ihipEvent_t *hipEvent_t;
typedef struct hipArray *hipArray_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef void *hipDeviceptr_t;

// Most programs read some of these fields.
typedef struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock;
  int major, minor, multiProcessorCount, warpSize, maxThreadsPerBlock,
      maxThreadsPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
} hipDeviceProp_t;

#ifdef __cplusplus
extern "C" {
#endif
// A check macro is understood only if its names resolve, even where it is
// unused.
hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);
const char *hipGetErrorString(hipError_t);
const char *hipGetErrorName(hipError_t);
#ifdef __cplusplus
}
#endif

#ifdef __HIP__
// Clang turns `<<<...>>>` into a call of this.
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0,
                                                 hipStream_t = 0);
#ifdef HIP_TEMPLATE_KERNEL_LAUNCH
template <class... T, class Kernel = void (*)(T...)>
void hipLaunchKernelGGL(Kernel, dim3, dim3, size_t, hipStream_t, T...);
#else
#define __CUTIDY_LAUNCH(kernel, grid, block, bytes, stream, ...)               \
  do {                                                                         \
    kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__);               \
  } while (0)
#define hipLaunchKernelGGL(kernel, ...) __CUTIDY_LAUNCH((kernel), __VA_ARGS__)
#endif
template <class... T, class Kernel = void (*)(T...)>
void hipExtLaunchKernelGGL(Kernel, dim3, dim3, size_t, hipStream_t, hipEvent_t,
                           hipEvent_t, unsigned, T...);

extern __device__ const uint3 threadIdx, blockIdx, blockDim, gridDim;
extern __device__ const int warpSize;
#endif
