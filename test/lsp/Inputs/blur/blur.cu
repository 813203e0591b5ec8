__global__ void blur(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    out[i] = (in[i - 1] + in[i] + in[i + 1]) / 3;
}

#ifdef ON_GPU
bool blurRow(const float *in, float *out, int n) {
  cudaMemset(out, 0, n * sizeof(float));
  blur<<<1, n>>>(in, out, n);
  return cudaDeviceSynchronize() == cudaSuccess;
}
#endif
