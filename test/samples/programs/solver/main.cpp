#include "grid.h"

int main() {
  Grid grid = makeGrid(5);
  holdEnds(grid, 0, 64);
  for (int step = 0; step < 4; ++step)
    relax(grid);
  GPU_OK(cudaDeviceSynchronize());

  double rod[5] = {};
  download(grid, rod);
  printf("rod = %g %g %g %g %g\n", rod[0], rod[1], rod[2], rod[3], rod[4]);
  freeGrid(grid);
}
