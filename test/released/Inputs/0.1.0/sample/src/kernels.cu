#include <cstdlib>

__global__ void rise(float *cells) { cells[threadIdx.x] += 1; }
template <int Depth> __global__ void fall(float *cells) { cells[threadIdx.x] -= Depth; }

void flood(float *cells) {
  rise<<<1, 32>>>(cells);
  if (cudaDeviceSynchronize() != cudaSuccess)
    std::abort();
}

void ebb(float *cells, cudaStream_t stream) { fall<2><<<1, 32, 0, stream>>>(cells); }

cudaError_t turn(float *cells) {
  rise<<<1, 32>>>(cells);
  fall<1><<<1, 32>>>(cells);
  return cudaGetLastError();
}

cudaError_t begin(float *cells) {
  if (cudaMalloc(&cells, 128) != cudaSuccess)
    if (cudaMallocManaged(&cells, 128) != cudaSuccess)
      std::abort();
  rise<<<1, 32>>>(cells);
  return cudaGetLastError();
}
