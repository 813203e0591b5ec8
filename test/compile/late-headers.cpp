// RUN: %check %s --no-fix --verbose
// A real header may come after its names were declared in its absence.
#include <torch/absent.h>
#include <torch/extension.h>

#include <optional>
#include <tuple>

void early(cublasHandle_t handle) {
  cublasSetStream(handle, 0); // finding: cuda-unchecked-call
  if (cudaFree(0) != cudaSuccess)
    throw 1;
}

#include <cublas_v2.h>
#include <cuda_runtime.h>

// Unknown types in the result do not cost the function.
std::tuple<std::optional<torch::Tensor>, std::optional<Image>>
late(cublasHandle_t handle) {
  cublasSetStream(handle, 0); // finding: cuda-unchecked-call
  cudaError_t status = cudaFree(0); // finding: cuda-unread-status
  return {};
}
// SUMMARY-NOT: redefinition
