// What toolkit functions do with the last error comes from a table.
// RUN: %check %s --no-fix -- -std=c++17
#include <cub/device/device_reduce.cuh>
#include <thrust/device_ptr.h>
#include <thrust/fill.h>

__global__ void step() {}

cudaError_t cubChecks(int *values, size_t bytes) {
  step<<<1, 1>>>();
  return cub::DeviceReduce::Sum(nullptr, bytes, values, values, 1);
}

cudaError_t cubErases(int *values, size_t bytes) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  cub::DeviceReduce::Sum(nullptr, bytes, values, values, 1); // finding: cuda-unchecked-call
  // MESSAGES: warning: a failure of 'Sum' would go unnoticed
  return cudaGetLastError();
}

void thrustDoesNotCheck(thrust::device_ptr<int> values) {
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  thrust::fill(values, values + 1, 0);
}

cudaError_t thrustDoesNotErase(thrust::device_ptr<int> values) {
  step<<<1, 1>>>();
  thrust::fill(values, values + 1, 0);
  return cudaGetLastError();
}
