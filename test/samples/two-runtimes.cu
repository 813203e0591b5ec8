// A program sees the failed launch of its shared library only if they share one
// runtime.
// REQUIRES: gpu
// RUN: mkdir -p %t && cd %t && for runtime in static shared; do \
// RUN:   build="%nvcc -arch=native -cudart $runtime -L%cuda_lib -Xlinker -rpath,%t:%cuda_lib %s"; \
// RUN:   $build -DLIBRARY -Xcompiler -fPIC -shared -o lib$runtime.so && \
// RUN:   $build -L. -l$runtime -o $runtime || exit; done
// RUN: ./static | grep cudaSuccess
// RUN: ./shared | grep cudaErrorInvalid

#include <cstdio>

void launch();

#ifdef LIBRARY
__global__ void nothing() {}
void launch() { nothing<<<1, 2048>>>(); }
#else
int main() {
  launch();
  puts(cudaGetErrorName(cudaGetLastError()));
}
#endif
