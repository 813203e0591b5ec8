#include "grid.h"

#include <initializer_list>
#include <utility>

__global__ void setEnds(double *rod, int size, double left, double right) {
  rod[0] = left;
  rod[size - 1] = right;
}

__global__ void average(const double *in, double *out, int size) {
  int i = threadIdx.x + 1;
  if (i < size - 1)
    out[i] = (in[i - 1] + in[i + 1]) / 2;
}

void holdEnds(Grid &grid, double left, double right) {
  for (double *rod : {grid.current, grid.next})
    setEnds<<<1, 1>>>(rod, grid.size, left, right);
}

void relax(Grid &grid) {
  average<<<1, grid.size>>>(grid.current, grid.next, grid.size);
  std::swap(grid.current, grid.next);
}
