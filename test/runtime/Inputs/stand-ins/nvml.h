#ifndef __nvml_nvml_h__
#define __nvml_nvml_h__
typedef enum { NVML_SUCCESS = 0, NVML_ERROR_GPU_IS_LOST = 15 } nvmlReturn_t;
#endif
