#include "checks/platform/Functions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <csignal>

namespace cutidy {

Role roleOfName(llvm::StringRef Name) {
  // The per-thread default stream renames functions with these suffixes.
  Name.consume_back("_ptsz");
  Name.consume_back("_ptds");
  return llvm::StringSwitch<Role>(Name)
      .Case("cudaGetLastError", Role::TakesLastError)
      .Case("cudaPeekAtLastError", Role::PeeksLastError)
      .Case("cublasGetError", Role::TakesLegacyError)
      .Cases({"cudaGetErrorString", "cudaGetErrorName", "cuGetErrorString",
              "cuGetErrorName", "cuptiGetResultString", "cuptiGetErrorMessage"},
             Role::Describes)
      .Cases({"cudaDeviceSynchronize", "cudaThreadSynchronize",
              "cudaStreamSynchronize", "cudaEventSynchronize", "cudaMemcpy"},
             Role::Synchronizes)
      .Cases({"cudaStreamQuery", "cudaEventQuery", "cuStreamQuery",
              "cuEventQuery"},
             Role::Polls)
      .Cases({"cudaDeviceEnablePeerAccess", "cuCtxEnablePeerAccess"},
             Role::FailsRoutinely)
      .Cases({"cudaGetDeviceCount", "cuDeviceGetCount"}, Role::CountsDevices)
      .Case("nvrtcCompileProgram", Role::LeavesLog)
      .Cases({"MPI_Abort", "mexErrMsgTxt", "mexErrMsgIdAndTxt", "__debugbreak",
              "__builtin_trap", "__builtin_debugtrap", "__builtin_abort",
              "__builtin_unreachable"},
             Role::Stops)
      .Cases({"raise", "kill"}, Role::SendsSignal)
      .Default(Role::Ordinary);
}

bool failsRoutinely(Role CallRole) {
  return llvm::is_contained(
      {Role::Polls, Role::FailsRoutinely, Role::CountsDevices}, CallRole);
}

bool endsProgram(Role CallRole, std::optional<int64_t> LastArgument) {
  static constexpr int64_t FatalSignals[] = {
      SIGABRT, SIGKILL, SIGSEGV, SIGTRAP, SIGTERM, SIGINT, SIGILL, SIGQUIT};
  return CallRole == Role::Stops ||
         (CallRole == Role::SendsSignal &&
          llvm::is_contained(FatalSignals, LastArgument));
}

const LegacyApi &legacyApi() {
  static const LegacyApi Cublas = {*findLibrary("cublas"), "cublas.h",
                                   "cublasGetError"};
  return Cublas;
}

llvm::ArrayRef<TemplateLibrary> templateLibraries() {
  static constexpr TemplateLibrary Table[] = {
      {"cub", /*IsOftenCopied=*/true, "Device"},
      {"thrust", /*IsOftenCopied=*/true},
      {"cuda"}};
  return Table;
}

const TemplateLibrary *findTemplateLibrary(llvm::StringRef Namespace) {
  for (const TemplateLibrary &Entry : templateLibraries())
    if (Entry.Namespace == Namespace)
      return &Entry;
  return nullptr;
}

} // namespace cutidy
