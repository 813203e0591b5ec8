#include <torch/extension.h>

template <typename T> __global__ void scale(T *values, int count) {
  if (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count)
    values[index] *= 2;
}

void twice(torch::Tensor input) {
  int count = input.numel();
  cudaSetDevice(input.get_device());
  AT_DISPATCH_FLOATING_TYPES(input.scalar_type(), "twice", [&] {
    scale<scalar_t><<<(count + 255) / 256, 256>>>(input.data_ptr<scalar_t>(), count);
  });
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("twice", &twice); }
