#include <cuda_runtime_api.h>
#pragma clang __debug crash
void stop(void) { cudaDeviceReset(); }
