// The half-precision type that every platform has, and a macro that declares
// others like it.
#pragma once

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

typedef struct __half __half, half;
typedef struct __half2 {
  __half x, y;
} __half2, half2;
__half __float2half(float);
float __half2float(__half);
