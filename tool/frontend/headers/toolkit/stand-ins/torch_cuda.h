// Read in place of those of PyTorch's headers that include the CUDA runtime's.
#pragma once
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C++" {
namespace c10 {
namespace cuda {
cudaError_t GetDevice(...), SetDevice(...), MaybeSetDevice(...),
    GetDeviceCount(...);
} // namespace cuda
} // namespace c10
}
#endif
