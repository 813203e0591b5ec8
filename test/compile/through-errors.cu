// A missing header costs neither the rest of the file nor a false finding.
// RUN: %check %s --no-fix
// SUMMARY: Compiler errors in 1 file;
// SUMMARY-NEXT: Not found: config.h, framework/tensor.h; add -- -I DIR
#include <framework/tensor.h>
#include "config.h"

template <class T> __global__ void scale(T *, int) {}
__global__ void takesUnknown(fw::Accessor<float, 2> data) {}

fw::Tensor unknownTypes(const fw::Tensor &input) {
  cudaSetDevice(input.device()); // finding: cuda-unchecked-call
  scale<<<1, 1>>>(input.data<float>(), 1); // finding: cuda-unchecked-launch
}

void unknownValues(float *data) {
  cudaMemset(data, 0, CONFIG_BYTES); // finding: cuda-unchecked-call
  scale<<<CONFIG_BLOCKS, 32, 0, fw::gpu::stream>>>(data, 1); // finding: cuda-unchecked-launch
}

int unknownTemplate(fw::Pointer<float> data, fw::Array<int, 2> sizes) {
  if (fw::limit < 3 && sizes[0] > 1)
    cudaFree(data.get()); // finding: cuda-unchecked-call
}

struct Owner {
  fw::Pointer<float> unknownField;
  float *data;
  ~Owner();
};
Owner::~Owner() {
  scale<<<1, 1>>>(data, 1); // finding: cuda-unchecked-launch
}

void Solver::unknownClass() {
  cudaFree(buffer); // finding: cuda-unchecked-call
}

void unknownMacro(fw::Tensor input) {
  FW_DISPATCH(input.type(), "scale", [&] {
    scale<scalar_t><<<1, 1, 0, fw::gpu::currentStream()>>>(input.data<scalar_t>(), 1);
    FW_CHECK(cudaGetLastError());
  });
}

void checkedAfterUnknownMacro(fw::Tensor input) {
  FW_DISPATCH(input.type(), "scale", ([&] { scale<scalar_t><<<1, 1>>>(input.data<scalar_t>(), 1); }));
  FW_CHECK(cudaGetLastError());
}

void mayBeChecks(float *data, fw::Tensor input) {
  FW_CHECK(cudaMalloc(&data, 4));
  cudaError_t status = cudaFree(data);
  fw::check(status);
  takesUnknown<<<1, 1>>>(input.accessor()); // finding: cuda-not-analysed
  FW_LAUNCH_CHECK();
}

void mayBeACheckToo(float *data) {
  scale<<<1, 1>>>(data, 1); // finding: cuda-not-analysed
  FW_CHECK_LAST;
}

void namedLikeTheRuntime(float *data) {
  scale<<<1, 1>>>(data, 1); // finding: cuda-not-analysed
  cudaCheckErrors("scale");
}
