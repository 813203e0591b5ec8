#include <cuda_runtime_api.h>
void wipe(void *p) {
  cudaMemset(p, 0, 4);
}
