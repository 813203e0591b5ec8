#include <cublas_v2.h>

void finish(cublasHandle_t handle) { cublasDestroy(handle); }
