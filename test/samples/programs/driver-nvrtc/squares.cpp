#include <cstdio>
#include <cuda.h>
#include <nvrtc.h>
#include <string>

static const char *source = R"(
extern "C" __global__ void squares(int *out) {
  out[threadIdx.x] = threadIdx.x * threadIdx.x;
})";

static std::string compile() {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source, "squares", 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 0, nullptr);
  size_t size = 0;
  nvrtcGetPTXSize(program, &size);
  std::string ptx(size, '\0');
  nvrtcGetPTX(program, &ptx[0]);
  nvrtcDestroyProgram(&program);
  return ptx;
}

int main() {
  CUdevice device = 0;
  CUcontext context = nullptr;
  cuInit(0);
  cuDeviceGet(&device, 0);
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);

  CUmodule module = nullptr;
  CUfunction squares = nullptr;
  cuModuleLoadData(&module, compile().c_str());
  cuModuleGetFunction(&squares, module, "squares");

  int out[5] = {};
  CUdeviceptr buffer = 0;
  cuMemAlloc(&buffer, sizeof out);
  void *arguments[] = {&buffer};
  cuLaunchKernel(squares, 1, 1, 1, 5, 1, 1, 0, nullptr, arguments, nullptr);
  cuMemcpyDtoH(out, buffer, sizeof out);
  printf("squares = %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4]);

  cuMemFree(buffer);
  cuModuleUnload(module);
  cuDevicePrimaryCtxRelease(device);
}
