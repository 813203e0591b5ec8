// Gives Clang the view of the toolkit that nvcc's host pass has.
//
// Clang's own CUDA wrapper declares a different set of functions, depends on
// the toolkit's version and includes cuda.h. This header includes only what
// nvcc does, and adds what is built into nvcc.
#pragma once
#pragma clang system_header

// To nvcc, __host__ and __device__ are no part of a function's identity, and
// the toolkit declares the C library again for both sides. The analysis gets
// the same by putting every function on both sides; the attributes that were
// written remain as the explicit ones. Other tools keep Clang's rules for all
// but the C library and the toolkit, so what those need of C++ comes first.
#ifndef __CUTIDY_ANALYSIS__
#include <limits>
#include <utility>
#if __has_include(<bits/stl_algobase.h>)
#include <bits/stl_algobase.h>
#endif
#endif

#pragma clang force_cuda_host_device begin
#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Clang's <new> adds operators for the device if it can spell __device__.
#ifdef __CUTIDY_ANALYSIS__
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW
#else
#pragma clang force_cuda_host_device end
#define __device__ __attribute__((device))
#include <new>
#undef __device__
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#endif
#pragma clang force_cuda_host_device begin
#endif

template <class... T> void __nv_tex_surf_handler(const char *, T...);
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// The built-in toolkit has none of nvcc's own headers.
#if __has_include(<crt/common_functions.h>)
#pragma push_macro("__NV_NO_HOST_COMPILER_CHECK")
#define __NV_NO_HOST_COMPILER_CHECK 1
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_config.h>
#pragma pop_macro("__NV_NO_HOST_COMPILER_CHECK")

// These declarations contradict the constexpr ones of the standard library, and
// one of Clang's built-in functions, so they go under other names.
namespace __nvcc_std {
using namespace std;
}
#define std __nvcc_std
#define __syncthreads __nvcc_syncthreads
#include <crt/common_functions.h>
#undef std
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <cuda_runtime.h>
#undef __syncthreads
#else
#include <cuda_runtime.h>
#endif

// The same lifetime and scope, without Clang's ban on constructors.
#undef __shared__
#if __cplusplus >= 201103L
#define __shared__ thread_local
#else
#define __shared__ __thread
#endif

// Clang checks these against a GPU, and the host pass has none.
#undef __cluster_dims__
#define __cluster_dims__(...)
#undef __launch_bounds__
#define __launch_bounds__(...)

#ifndef __CUTIDY_ANALYSIS__
#pragma clang force_cuda_host_device end
#else
// <x86intrin.h> declares these, which Clang has built in for the host alone.
#define _m_prefetch __nvcc_m_prefetch
#define _m_prefetchw __nvcc_m_prefetchw
#define _mm_clflush __nvcc_mm_clflush
#define _mm_getcsr __nvcc_mm_getcsr
#define _mm_lfence __nvcc_mm_lfence
#define _mm_mfence __nvcc_mm_mfence
#define _mm_pause __nvcc_mm_pause
#define _mm_setcsr __nvcc_mm_setcsr
#define _mm_sfence __nvcc_mm_sfence
#endif
