// In a build for HIP, the header uses HIP's runtime, even if the project maps CUDA's names to it.
// RUN: %cxx -std=c++11 %strict -D__HIP_PLATFORM_AMD__ %s -o %t
// RUN: not %t 2>&1 | FileCheck %s

// As much of HIP as the header uses.
enum hipError_t { hipSuccess, hipErrorInvalidValue };
struct ihipStream_t;
extern "C" hipError_t hipGetLastError() { return hipErrorInvalidValue; }
extern "C" const char *hipGetErrorName(hipError_t) { return "hipErrorInvalidValue"; }
extern "C" const char *hipGetErrorString(hipError_t) { return "invalid argument"; }
enum hipblasStatus_t { HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_NOT_INITIALIZED };

#define cudaSuccess hipSuccess
#define CUDA_SUCCESS hipSuccess
#include <cutidy/check.h>

int main() {
  ihipStream_t *stream = nullptr;
  CUTIDY_CHECK(cudaSuccess);
  CUTIDY_REPORT(HIPBLAS_STATUS_NOT_INITIALIZED);
  // CHECK: hipBLAS error in main: HIPBLAS_STATUS_NOT_INITIALIZED (1)
  CUTIDY_CHECK_LAUNCH(stream);
  // CHECK: HIP runtime error in main: hipErrorInvalidValue (1): invalid argument
}
