// ROCm's libraries are known by their names where their headers are missing.
// RUN: %check %s --no-fix --cuda-path=none
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipcub/hipcub.hpp>
#include <miopen/miopen.h>
#include <rccl/rccl.h>
#include <rocblas/rocblas.h>
#include <rocprim/rocprim.hpp>
#include <rocsolver/rocsolver.h>
#include <vector>

void run(float *v, size_t bytes, ncclComm_t ranks) {
  rocblas_handle handle = nullptr;
  std::vector<rocblas_int> pivots(rocblas_int(3));
  rocblas_initialize();
  rocblas_create_handle(&handle); // finding: cuda-unchecked-call
  rocsolver_sgetrf(handle, 3, 3, v, 3, pivots.data(), nullptr); // finding: cuda-unchecked-call, cuda-unread-info
  if (rocblas_set_pointer_mode(handle, rocblas_pointer_mode_host) != rocblas_status_success)
    return;
  hipblasHandle_t other;
  if (hipblasCreate(&other) != hipSuccess) // finding: cuda-status-mismatch
    return;
  hipLaunchKernel(v, 1, 1, nullptr, 0, 0); // finding: cuda-unchecked-call
  miopenHandle_t network;
  miopenCreate(&network); // finding: cuda-unchecked-call
  ncclCommDestroy(ranks); // finding: cuda-unchecked-call
  hipcub::DeviceReduce::Sum(nullptr, bytes, v, v, 3); // finding: cuda-unchecked-call
  rocprim::reduce(nullptr, bytes, v, v, 3); // finding: cuda-unchecked-call
}
