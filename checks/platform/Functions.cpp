#include "checks/platform/Functions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <csignal>

namespace cutidy {

Role roleOfName(llvm::StringRef Name) {
  // The per-thread default stream renames functions with these suffixes.
  Name.consume_back("_ptsz");
  Name.consume_back("_ptds");
  // These of HIP's functions have no original.
  if (Name == "hipExtGetLastError")
    return Role::TakesLastError;
  if (Name.starts_with("hipDrvGetError"))
    return Role::Describes;
  return llvm::StringSwitch<Role>(originalNameOf(Name))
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
      .Cases({"cudaDeviceReset", "cudaThreadExit"}, Role::ResetsDevice)
      .Cases({"mexErrMsgTxt", "mexErrMsgIdAndTxt"}, Role::RaisesInHost)
      .Cases({"MPI_Abort", "__debugbreak", "__builtin_trap",
              "__builtin_debugtrap", "__builtin_abort",
              "__builtin_unreachable"},
             Role::Stops)
      .Cases({"raise", "kill"}, Role::SendsSignal)
      .Default(Role::Ordinary);
}

bool endsProgram(Role CallRole, std::optional<int64_t> LastArgument) {
  static constexpr int64_t FatalSignals[] = {
      SIGABRT, SIGKILL, SIGSEGV, SIGTRAP, SIGTERM, SIGINT, SIGILL, SIGQUIT};
  return CallRole == Role::Stops || CallRole == Role::RaisesInHost ||
         (CallRole == Role::SendsSignal &&
          llvm::is_contained(FatalSignals, LastArgument));
}

bool soundsLikeRelease(llvm::StringRef Name) {
  static constexpr llvm::StringRef Words[] = {
      "free",     "destroy",    "release",    "close",   "unlock",
      "unmap",    "unregister", "unbind",     "unload",  "finalize",
      "groupend", "endcapture", "popcurrent", "rangepop"};
  return llvm::any_of(Words, [&](llvm::StringRef Word) {
    return Name.contains_insensitive(Word);
  });
}

const LegacyApi &legacyApi() {
  static const LegacyApi Cublas = {*findLibrary("cublas"), "cublas.h",
                                   "cublasGetError"};
  return Cublas;
}

/// Whether a function of Thrust touches the elements that it is given.
static bool thrustTouchesElements(llvm::StringRef Class,
                                  llvm::StringRef Function) {
  if (llvm::is_contained({"device_vector", "host_vector", "vector_base"},
                         Class))
    return Function == Class ||
           llvm::is_contained(
               {"operator=", "assign", "insert", "push_back", "resize"},
               Function);
  // `v[0]` only makes a reference, and reading or writing that is the copy.
  if (Class.ends_with("reference"))
    return Function.starts_with("operator") && Function != "operator&";
  return Class.empty() && !Function.starts_with("make_") &&
         !Function.starts_with("operator") && !Function.ends_with("_cast") &&
         !llvm::is_contained({"advance", "distance", "next", "prev", "get",
                              "tie", "swap", "device_malloc", "device_free",
                              "malloc", "free"},
                             Function);
}

static bool thrustErasesLastError(llvm::StringRef Class,
                                  llvm::StringRef Function,
                                  llvm::function_ref<std::string()> Types) {
  static constexpr llvm::StringLiteral DeviceTypes[] = {
      "device_ptr<", "device_reference<", "device_vector<", "device_allocator<",
      "cuda_cub::"};
  if (!thrustTouchesElements(Class, Function))
    return false;
  std::string Spelled = Types();
  return llvm::any_of(DeviceTypes, [&](llvm::StringRef Type) {
    return llvm::StringRef(Spelled).contains(Type);
  });
}

llvm::ArrayRef<TemplateLibrary> templateLibraries() {
  static constexpr TemplateLibrary Table[] = {
      {"cub", /*IsOftenCopied=*/true, "Device"},
      {"thrust", /*IsOftenCopied=*/true, "", {}, thrustErasesLastError},
      {"cutlass",
       /*IsOftenCopied=*/false,
       "",
       {"run", "operator()", "kernel_launch"}},
      {"hipcub", /*IsOftenCopied=*/false, "Device"},
      {"rocprim"},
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
