// Read in place of CUB's headers.
#pragma once
#include <cuda_runtime_api.h>

#define __CUTIDY_CUB cub
#define __CUTIDY_STATUS cudaError_t
#include "../common/device_algorithms.h"
