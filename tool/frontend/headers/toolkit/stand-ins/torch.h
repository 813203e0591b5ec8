// Read in place of PyTorch's headers. It has only what cannot be left
// unresolved: macros whose uses would not parse as calls, or that do not check
// their argument.
#pragma once
#ifdef __cplusplus

// Extensions rely on PyTorch to include these.
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

extern "C++" bool __cutidy_is_this_case();

// Exactly one case runs. An unresolved call runs the lambda that it is given.
#define AT_DISPATCH_SWITCH(type, name, ...)                                    \
  do {                                                                         \
    __VA_ARGS__ throw 0;                                                       \
  } while (0)
#define __CUTIDY_CASE(...)                                                     \
  if (__cutidy_is_this_case())                                                 \
    __cutidy_dispatch(__VA_ARGS__);                                            \
  else
#define AT_DISPATCH_CASE __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND2 __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND3 __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2 __CUTIDY_CASE
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3 __CUTIDY_CASE
#define AT_DISPATCH_CASE_COMPLEX_TYPES __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_TYPES __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2 __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3 __CUTIDY_CASE
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF __CUTIDY_CASE
#define AT_DISPATCH_CASE_INTEGRAL_TYPES __CUTIDY_CASE
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND __CUTIDY_CASE
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES __CUTIDY_CASE
#define AT_WRAP(...) __VA_ARGS__

#define C10_CUDA_ERROR_HANDLED(...) __VA_ARGS__
#define C10_CUDA_CLEAR_ERROR() ((void)cudaGetLastError())
#define C10_CUDA_IGNORE_ERROR(...)                                             \
  do {                                                                         \
    if ((__VA_ARGS__) != cudaSuccess)                                          \
      C10_CUDA_CLEAR_ERROR();                                                  \
  } while (0)

#endif

// These throw, which is how a failure that they follow is not tolerated.
#ifdef __cplusplus
#define AT_ERROR(...) throw 0
#define C10_THROW_ERROR(...) throw 0
#endif
