// The vector types, which every platform has under the same names.
#pragma once

#define __CUTIDY_VECTORS(name, type)                                           \
  typedef struct name##1 { type x; }                                           \
  name##1;                                                                     \
  typedef struct name##2 { type x, y; }                                        \
  name##2;                                                                     \
  typedef struct name##3 { type x, y, z; }                                     \
  name##3;                                                                     \
  typedef struct name##4 { type x, y, z, w; }                                  \
  name##4;                                                                     \
  name##1 make_##name##1(type);                                                \
  name##2 make_##name##2(type, type);                                          \
  name##3 make_##name##3(type, type, type);                                    \
  name##4 make_##name##4(type, type, type, type);
__CUTIDY_VECTORS(char, signed char)
__CUTIDY_VECTORS(uchar, unsigned char)
__CUTIDY_VECTORS(short, short)
__CUTIDY_VECTORS(ushort, unsigned short)
__CUTIDY_VECTORS(int, int)
__CUTIDY_VECTORS(uint, unsigned)
__CUTIDY_VECTORS(long, long)
__CUTIDY_VECTORS(ulong, unsigned long)
__CUTIDY_VECTORS(longlong, long long)
__CUTIDY_VECTORS(ulonglong, unsigned long long)
__CUTIDY_VECTORS(float, float)
__CUTIDY_VECTORS(double, double)
#undef __CUTIDY_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  dim3(uint3);
  operator uint3() const;
#endif
} dim3;
