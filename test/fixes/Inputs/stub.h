/* As much of the runtime as tests about files need. */
#pragma once
typedef enum cudaError { cudaSuccess, cudaErrorUnknown } cudaError_t;
cudaError_t cudaSetDevice(int device);
