// What nvcc accepts and Clang alone rejects: all of it parses without an error.
// RUN: %check %s --no-fix --verbose -- -I. --extended-lambda -rdc=true -Xcompiler -fopenmp
// SUMMARY-NOT: {{[Cc]}}ompiler error
// SUMMARY: Seen: 2 launches.
// SUMMARY-NOT: {{[Cc]}}ompiler error

//--- cuda.h
#error "only the project's own code may include this"
//--- dialect.cu
#include <omp.h>
#include <string>

#if !(__CUDACC__ && defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 12 && defined(__CUDACC_EXTENDED_LAMBDA__) && defined(__CUDACC_RDC__))
#error "not the branch that nvcc takes"
#endif
#if defined(__CUDA_ARCH__) || defined(__CUDA__)
#error "not nvcc's host pass"
#endif

float unqualified(float a, int b, size_t c) { return isfinite(a) ? min(a, 1.0f) + max(b, 2) + min(c, c) + rsqrtf(a) : 0; }

__device__ int sides(int);
__host__ __device__ int sides(int x) { return x; }

struct Counter {
  static const float Scale = 2.0f;
  __device__ Counter() {}
  int value;
};

__global__ void child();
__global__ void child() {}

__global__ void __launch_bounds__(128) kernel(float4 *out, signed char *bytes) {
  __shared__ Counter counter;
  extern __shared__ float dynamic[];
  static __shared__ int again;
  register int i = threadIdx.x + warpSize;
  int narrowed[] = {blockIdx.x};
  __stcs(out, make_float4(0, 0, 0, 0));
  __stcg(bytes, __ldg(bytes));
  asm volatile("add.f32 %0, %0, %1;" : "+f"(out->x) : "f"(dynamic[i]), "l"(out), "h"(short(1)));
  __syncthreads();
  delete new int(atomicAdd(&again, sides(i)));
  child<<<1, 1>>>(); // finding: cuda-unchecked-launch
}

void host(float4 *out) {
  auto twice = [] __device__(int x) { return 2 * x; };
#pragma omp parallel for
  for (int i = 0; i < omp_get_max_threads(); ++i)
    kernel<<<1, 1>>>(out, nullptr); // finding: cuda-unchecked-launch
}
