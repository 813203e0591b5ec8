// The half-precision types, for a machine with no ROCm.
#pragma once
#include "../../toolkit/common/halves.h"
#include <hip/hip_runtime_api.h>

__CUTIDY_SMALL_FLOAT(hip_bfloat16)
__CUTIDY_SMALL_FLOAT(__hip_bfloat16)
