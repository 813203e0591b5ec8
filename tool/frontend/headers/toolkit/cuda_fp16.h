// The half-precision types, for a machine with no toolkit.
#pragma once
#include "common/halves.h"
#include <cuda_runtime_api.h>

__CUTIDY_SMALL_FLOAT(__nv_bfloat16)

typedef struct __nv_bfloat16 __nv_bfloat16, nv_bfloat16;
typedef struct __nv_bfloat162 {
  __nv_bfloat16 x, y;
} __nv_bfloat162, nv_bfloat162;
__nv_bfloat16 __float2bfloat16(float);
float __bfloat162float(__nv_bfloat16);
