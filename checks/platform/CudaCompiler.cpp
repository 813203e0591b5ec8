// Makes Clang see a file as nvcc does.

#include "checks/platform/Cuda.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

namespace cutidy {

/// Returns the architectures that nvcc would compile for, which are its default
/// if the options name none.
static std::set<unsigned> architecturesOf(const Toolkit &Cuda,
                                          const DeviceOptions &Device) {
  std::set<unsigned> Result(Device.Architectures.begin(),
                            Device.Architectures.end());
  if (!Device.ArchitectureSet.empty()) {
    std::set<unsigned> All = {50, 52, 53, 60, 61, 62, 70,
                              72, 75, 80, 86, 87, 89, 90};
    if (Cuda.Major >= 13)
      All = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
    else if (Cuda.Major == 12 && Cuda.Minor >= 8)
      All.insert({100, 101, 120});
    for (unsigned Number : All)
      if (Device.ArchitectureSet == "all" || Number % 10 == 0 ||
          Number == *All.begin())
        Result.insert(Number);
  }
  if (Result.empty())
    Result.insert(Cuda.Major >= 13 ? 75 : 52);
  return Result;
}

std::vector<std::string> nvccMacros(const Toolkit &Cuda,
                                    const DeviceOptions &Device) {
  using llvm::utostr;
  std::vector<std::string> Architectures;
  for (unsigned Number : architecturesOf(Cuda, Device))
    Architectures.push_back(utostr(Number) + "0");
  std::vector<std::string> Macros = {
      "__NVCC__",
      "__CUDA_ARCH_LIST__=" + llvm::join(Architectures, ","),
      "__CUDACC_VER_MAJOR__=" + utostr(Cuda.Major),
      "__CUDACC_VER_MINOR__=" + utostr(Cuda.Minor),
      "__CUDACC_VER_BUILD__=" + utostr(Cuda.Build),
      "__CUDA_API_VER_MAJOR__=" + utostr(Cuda.Major),
      "__CUDA_API_VER_MINOR__=" + utostr(Cuda.Minor),
      "__NVCC_DIAG_PRAGMA_SUPPORT__=1"};
  if (std::pair(Cuda.Major, Cuda.Minor) >= std::pair(12U, 8U))
    Macros.emplace_back("__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
  return Macros;
}

std::vector<std::string> clangArgumentsForCuda(const Toolkit &Cuda,
                                               const DeviceOptions &Device,
                                               llvm::StringRef Prelude) {
  std::vector<std::string> Arguments = {"--cuda-host-only", "-nocudalib",
                                        "--cuda-path=" + Cuda.Root,
                                        "-Wno-unknown-cuda-version"};
  if (Prelude.empty()) {
    if (llvm::is_contained(Device.Macros,
                           cudaPlatform().Compiler.RelocatableCodeMacro))
      Arguments.emplace_back("-fgpu-rdc");
    // Clang's driver does not recognise a toolkit without ptxas, so the wrapper
    // header that it would add is included explicitly.
    llvm::append_values(Arguments, "-nocudainc", "-include",
                        "__clang_cuda_runtime_wrapper.h");
  } else {
    // Device-side launches need -fgpu-rdc, which changes nothing else here.
    llvm::append_values(Arguments, "-nocudainc", "-fgpu-rdc", "-U__CUDA__",
                        "-U__NVPTX__", "-U__CUDA_ARCH_LIST__",
                        "-Wno-unknown-attributes", "-Wno-unknown-pragmas",
                        "-include", Prelude.str());
  }
  // The version decides which function a launch calls.
  llvm::append_values(
      Arguments, "-Xclang",
      llvm::formatv("-target-sdk-version={0}.{1}", Cuda.Major, Cuda.Minor)
          .str());
  return Arguments;
}

} // namespace cutidy
