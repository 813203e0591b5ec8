#include <cuda_runtime_api.h>

void visit(void) {
  int device = ] cudaSetDevice(1);
}
