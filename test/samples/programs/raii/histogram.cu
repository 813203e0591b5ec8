#include "device.cuh"

#include <cstdio>

template <class T, int Bins> __global__ void countSquares(T *bins) {
  atomicAdd(&bins[threadIdx.x * threadIdx.x % Bins], T(1));
}

// Destroyed at exit, possibly after the runtime has shut down.
static std::unique_ptr<Buffer<int>> bins;

int main() {
  Stream stream;
  bins.reset(new Buffer<int>(4));
  Buffer<float> weights(3);
  countSquares<int, 4><<<1, 100, 0, stream>>>(bins->data());
  countSquares<float, 3><<<1, 30, 0, stream>>>(weights.data());
  stream.wait();

  const std::vector<int> counts = bins->toHost();
  const std::vector<float> sums = weights.toHost();
  printf("modulo 4 = %d %d %d %d\n", counts[0], counts[1], counts[2],
         counts[3]);
  printf("modulo 3 = %g %g %g\n", sums[0], sums[1], sums[2]);
}
