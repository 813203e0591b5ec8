#include "checks/platform/RoutineFailures.h"
#include "checks/platform/Libraries.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace cutidy {

// In these lists, one `*` stands for any text.
// clang-format off
constexpr StringRef Answers[] = {
  // Polls say "not ready".
  "cudaStreamQuery", "cudaEventQuery", "cuStreamQuery", "cuEventQuery", "ncclCommGetAsyncError",
  // A machine may have no device, or no driver.
  "cudaGetDeviceCount", "cuDeviceGetCount", "cudaRuntimeGetVersion",
  // Access may already be as it is asked for.
  "cudaDevice*ablePeerAccess", "cuCtx*ablePeerAccess",
  // These fail for a pointer that the driver does not know.
  "cuPointerGetAttribute", "cuMemGetAddressRange", "cudaHostGetFlags", "cuMemHostGetFlags",
  "hipPointerGetAttribute*", "hipMemGetAddressRange",
  // So does this one before CUDA 11, and where macros map it to HIP's.
  "cudaPointerGetAttributes",
  // These are called with too little room at first, to learn the size.
  "nvmlDeviceGet*RunningProcesses", "nvmlDeviceGetProcessUtilization", "nvmlDeviceGetSupported*Clocks",
  "nvmlDeviceGetRetiredPages", "nvmlDeviceGetAccountingPids", "nvmlDeviceGet*Sessions", "nvmlDeviceGet*Vgpus",
  "nvmlSystemGetHicVersion", "nvmlUnitGetDevices",
  // A timeout, or the end of the records, is reported as a failure.
  "nvmlEventSetWait", "cuptiActivityGetNextRecord",
  // The status says whether there is a zero pivot.
  "cusparseX*_zeroPivot", "rocsparse_*_zero_pivot", "rocsparse_*_singular_pivot",
};

constexpr StringRef Survivable[] = {
  // A program can run without a GPU.
  "cuInit", "nvmlInit", "hipInit",
  // Memory that can't be pinned is still copied, and then can't be unpinned.
  "cudaHostRegister", "cudaHostUnregister", "cuMemHostRegister", "cuMemHostUnregister",
  // These leave a log that explains the failure.
  "nvrtcCompileProgram", "nvJitLinkAdd*", "nvJitLinkComplete", "cuModuleLoadDataEx", "cuLinkAddData",
  "cuLinkAddFile", "cuLinkComplete", "nvvmCompileProgram", "nvvmVerifyProgram", "nvPTXCompilerCompile",
  "optixModuleCreate", "optixPipelineCreate", "optixProgramGroupCreate",
  "hipModuleLoadDataEx", "hiprtcLinkAdd*", "hiprtcLinkComplete",
  // An output tells of the failure, and the program has another way.
  "cudaGraphExecUpdate", "cuGraphExecUpdate", "cublasLtMatmulAlgoGetHeuristic", "cublasLtMatmulAlgoCheck",
  "cudaGetDriverEntryPoint*", "cuGetProcAddress", "hipGetProcAddress",
};
// clang-format on

RoutineFailure routineFailureOf(StringRef Function) {
  // Headers rename functions to a later version, or for the per-thread stream.
  Function.consume_back("_ptsz");
  if (StringRef Stem = Function.rtrim("0123456789"); Stem.consume_back("_v"))
    Function = Stem;
  std::string Original = originalNameOf(Function);
  auto Matches = [&](StringRef Pattern) {
    auto [Head, Tail] = Pattern.split('*');
    return llvm::any_of(
        std::array{Function, StringRef(Original)}, [&](StringRef Name) {
          return Pattern.contains('*')
                     ? Name.starts_with(Head) && Name.ends_with(Tail)
                     : Name == Pattern;
        });
  };
  if (llvm::any_of(Answers, Matches))
    return RoutineFailure::Answer;
  return llvm::any_of(Survivable, Matches) ? RoutineFailure::Survivable
                                           : RoutineFailure::None;
}

} // namespace cutidy
