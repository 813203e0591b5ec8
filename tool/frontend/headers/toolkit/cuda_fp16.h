// The half-precision types, for a machine with no toolkit.
#pragma once
#include <cuda_runtime_api.h>

#ifdef __cplusplus
#define __CUTIDY_SMALL_FLOAT(name)                                             \
  struct name {                                                                \
    unsigned short bits;                                                       \
    name() = default;                                                          \
    name(float);                                                               \
    operator float() const;                                                    \
  };
#else
#define __CUTIDY_SMALL_FLOAT(name)                                             \
  struct name {                                                                \
    unsigned short bits;                                                       \
  };
#endif
__CUTIDY_SMALL_FLOAT(__half)
__CUTIDY_SMALL_FLOAT(__nv_bfloat16)
#undef __CUTIDY_SMALL_FLOAT

typedef struct __half __half, half;
typedef struct __nv_bfloat16 __nv_bfloat16, nv_bfloat16;
typedef struct __half2 {
  __half x, y;
} __half2, half2;
typedef struct __nv_bfloat162 {
  __nv_bfloat16 x, y;
} __nv_bfloat162, nv_bfloat162;
__half __float2half(float);
float __half2float(__half);
__nv_bfloat16 __float2bfloat16(float);
float __bfloat162float(__nv_bfloat16);
