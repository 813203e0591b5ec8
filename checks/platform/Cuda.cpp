#include "checks/platform/Cuda.h"

namespace cutidy {

const Platform &cudaPlatform() {
  constexpr llvm::StringRef Api = "cuda_runtime_api.h";
  static const Platform Cuda = {
      .Id = PlatformId::Cuda,
      .Name = "CUDA",
      .MacroWords = {"CUDA", "NVIDIA"},
      .Language = {.ClangName = "cuda",
                   .VendorName = "cu",
                   .SourceExtension = ".cu",
                   .HeaderExtension = ".cuh",
                   .KernelKeyword = "__global__",
                   .DeviceMacro = "__CUDA_ARCH__"},
      .Compiler = {.Name = "nvcc",
                   .TemporaryPrefix = "tmpxft_",
                   .LanguageMacro = "__CUDACC__",
                   .RelocatableCodeMacro = "__CUDACC_RDC__",
                   .PermissiveMacros = {"__CUDACC_EXTENDED_LAMBDA__",
                                        "__CUDACC_RELAXED_CONSTEXPR__"},
                   .Prelude = "nvcc.h",
                   .PrependVariable = "NVCC_PREPEND_FLAGS",
                   .AppendVariable = "NVCC_APPEND_FLAGS",
                   .DialectCompilers = {{"nvcc_wrapper"},
                                        {"nvc++", {"-cuda", "-Mcuda"}},
                                        {"pgc++", {"-cuda", "-Mcuda"}}},
                   .Macros = nvccMacros,
                   .ClangArguments = clangArgumentsForCuda},
      .Installation =
          {.MarkerHeaders = {"cuda_runtime_api.h", "crt/host_defines.h"},
           .ExtraIncludeFolder = "cccl",
           .Variables = {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"},
           .UsualRoots = {"/usr/local/cuda", "/opt/cuda", "/usr/local/cuda-*",
                          "/usr/lib/cuda", "/usr"},
           .BundledRoots = {"../cuda", "../lib/cutidy/cuda"},
           .PathOption = "--cuda-path",
           .WrongPathAdvice = "give --cuda-path the folder that holds "
                              "include/cuda_runtime.h and include/crt",
           .BuiltinFolder = "toolkit",
           .BuiltinMajor = 13,
           .BuiltinAliases = {{"cuda_runtime.h", Api},
                              {"cuda_profiler_api.h", Api},
                              {"device_launch_parameters.h", Api},
                              {"driver_types.h", Api},
                              {"driver_functions.h", Api},
                              {"builtin_types.h", Api},
                              {"vector_functions.h", Api},
                              {"vector_types.h", Api},
                              {"cuda_bf16.h", "cuda_fp16.h"}},
           .Read = readCudaToolkit},
      .Headers = {.InPrelude = {"cmath", "cstdlib", "ctype.h", "math.h",
                                "stdio.h", "stdlib.h", "string.h", "time.h",
                                "new", "cuda_runtime.h", "cuda_runtime_api.h",
                                "vector_types.h"},
                  // These include a graphics API, whose loaders must come
                  // first.
                  .OrderDependent = {"GL", "gl_", "VDPAU", "vdpau"},
                  .Utilities = {"cuda/", "cooperative_groups"},
                  .Algorithms = {"thrust/", "cub/"},
                  .ConfigurationMacros = {"CUDA_API", "CUDA_NO", "CUDA_ENABLE",
                                          "CUDA_FORCE", "THRUST_", "CUB_",
                                          "CCCL_", "LIBCUDACXX"}},
      .Runtime = *findLibrary("runtime"),
      .RuntimeHeader = "cuda_runtime.h",
      .GetLastError = "cudaGetLastError",
      .PeekLastError = "cudaPeekAtLastError",
      .RemovedPrefixes = {"cuda", "CUFFT_", "texture", "surface"}};
  return Cuda;
}

} // namespace cutidy
