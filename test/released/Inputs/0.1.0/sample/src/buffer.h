#pragma once
#include <cuda_runtime_api.h>

namespace tide {
template <typename T> struct Buffer {
  explicit Buffer(size_t count) { cudaMalloc((void **)&cells, count * sizeof(T)); }
  ~Buffer() { cudaFree(cells); }
  T *cells;
};
} // namespace tide
