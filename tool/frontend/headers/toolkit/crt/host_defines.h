// CUDA's keywords, for a machine with no toolkit.
#pragma once

#ifdef __CUDACC__
#define __CUTIDY_ATTRIBUTE(name) __attribute__((name))
#else
#define __CUTIDY_ATTRIBUTE(name)
#endif

#define __host__ __CUTIDY_ATTRIBUTE(host)
#define __device__ __CUTIDY_ATTRIBUTE(device)
#define __global__ __CUTIDY_ATTRIBUTE(global)
#define __constant__ __CUTIDY_ATTRIBUTE(constant)
#define __managed__ __CUTIDY_ATTRIBUTE(device)
#define __shared__
#define __grid_constant__
#define __maxnreg__(...)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDART_CB
#define CUDARTAPI
#define CUDAAPI
#define CUDA_CB
