// Read in place of the headers of ONNX Runtime's CUDA provider. These macros
// only convert a status, although many projects have checks of the same names.
#pragma once
#include <cuda_runtime_api.h>

#define CUDA_CALL(...) (__VA_ARGS__)
#define CUBLAS_CALL(...) (__VA_ARGS__)
#define CUDNN_CALL(...) (__VA_ARGS__)
#define CUFFT_CALL(...) (__VA_ARGS__)
#define CURAND_CALL(...) (__VA_ARGS__)
#define NCCL_CALL(...) (__VA_ARGS__)
