// What toolkit functions do with the last error comes from a table.
// RUN: %check %s --no-fix -- -std=c++17
#include <cub/device/device_reduce.cuh>
#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>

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

cudaError_t thrustErases(int how, thrust::device_vector<int> &device, thrust::host_vector<int> &host, int *raw) {
  if (how == 0) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    thrust::fill(device.begin(), device.end(), 0);
    // MESSAGES: toolkit.cu:[[@LINE-1]]:5: note: the library erases the last error
  } else if (how == 1) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    thrust::fill(thrust::device, raw, raw + 1, 0);
  } else if (how == 2) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    host = device;
  } else if (how == 3) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    *raw = device[0];
  } else if (how == 4) {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    device[0] = 1;
  } else {
    step<<<1, 1>>>(); // finding: cuda-unchecked-launch
    thrust::device_vector<int> fresh(4);
  }
  return cudaGetLastError();
}

cudaError_t thrustLeavesItAlone(thrust::host_vector<int> &host, int **raw) {
  {
    thrust::device_vector<int> device(4);
    step<<<1, 1>>>();
    *raw = thrust::raw_pointer_cast(&device[0]) + device.size();
    *raw = thrust::raw_pointer_cast(device.data() + 1);
    thrust::fill(host.begin(), host.end(), 0);
    host.resize(2);
    thrust::device_vector<int> empty, moved(std::move(device));
  }
  return cudaGetLastError();
}
