#include "grid.h"

Grid makeGrid(int size) {
  Grid grid;
  grid.size = size;
  GPU_OK(cudaMalloc(&grid.current, size * sizeof(double)));
  cudaMalloc(&grid.next, size * sizeof(double));
  cudaMemset(grid.current, 0, size * sizeof(double));
  return grid;
}

cudaError_t download(const Grid &grid, double *host) {
  const size_t bytes = grid.size * sizeof(double);
  return cudaMemcpy(host, grid.current, bytes, cudaMemcpyDeviceToHost);
}

void freeGrid(Grid &grid) {
  cudaFree(grid.current);
  cudaFree(grid.next);
}
