// What CUDA 13 removed from cuFFT. See parse/RemovedNames.h.
#if defined(CUFFT_FORWARD) && !defined(__CUTIDY_REMOVED_CUFFT)
#define __CUTIDY_REMOVED_CUFFT
static const cufftResult __removed_CUFFT_INCOMPLETE_PARAMETER_LIST =
    (cufftResult)10;
static const cufftResult __removed_CUFFT_PARSE_ERROR = (cufftResult)12;
static const cufftResult __removed_CUFFT_LICENSE_ERROR = (cufftResult)15;
#endif
