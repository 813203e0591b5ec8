// Read in place of hipCUB's headers.
#pragma once
#include <hip/hip_runtime.h>

#define __CUTIDY_CUB hipcub
#define __CUTIDY_STATUS hipError_t
#include "../common/device_algorithms.h"
