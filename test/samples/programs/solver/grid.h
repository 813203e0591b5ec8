#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define GPU_OK(call)                                                           \
  do {                                                                         \
    cudaError_t gpu_status = (call);                                           \
    if (gpu_status != cudaSuccess) {                                           \
      fprintf(stderr, "solver: %s at %s:%d\n", cudaGetErrorString(gpu_status), \
              __FILE__, __LINE__);                                             \
      exit(2);                                                                 \
    }                                                                          \
  } while (0)

// The temperatures along a rod whose two ends are held fixed.
struct Grid {
  double *current = nullptr;
  double *next = nullptr;
  int size = 0;
};

Grid makeGrid(int size);
cudaError_t download(const Grid &grid, double *host);
void freeGrid(Grid &grid);

void holdEnds(Grid &grid, double left, double right);
void relax(Grid &grid);
