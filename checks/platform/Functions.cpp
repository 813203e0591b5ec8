#include "checks/platform/Functions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"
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

static bool containsAny(llvm::StringRef Name,
                        llvm::ArrayRef<llvm::StringRef> Words) {
  return llvm::any_of(Words, [&](llvm::StringRef Word) {
    return Name.contains_insensitive(Word);
  });
}

bool soundsLikeFree(llvm::StringRef Name) {
  return containsAny(Name, {"free", "destroy", "destruct"});
}

bool soundsLikeRelease(llvm::StringRef Name) {
  return soundsLikeFree(Name) ||
         containsAny(Name, {"release", "close", "unlock", "unmap", "unregister",
                            "unbind", "unload", "finalize", "groupend",
                            "endcapture", "popcurrent", "rangepop"});
}

bool soundsLikeCleanup(llvm::StringRef Name) {
  return soundsLikeRelease(Name) ||
         containsAny(Name, {"clean", "clear", "dealloc", "dispose", "shutdown",
                            "teardown", "synchronize", "setdevice"});
}

bool waitsForDevice(llvm::StringRef Name) {
  const Library *Lib = libraryByName(Name);
  if (!Lib || Name.contains_insensitive("async"))
    return false;
  if (Lib->isInEveryToolkit())
    return containsAny(Name, {"synchronize", "query", "memcpy", "free"});
  // The other libraries wait to give a result to the host, or to free memory.
  return containsAny(Name, {"vector", "matrix", "dot", "nrm2", "asum", "amax",
                            "amin", "destroy", "free", "shutdown"});
}

bool failsForGood(llvm::StringRef Name) { return Name.contains("Synchronize"); }

bool reportsThroughInfo(llvm::StringRef Name) {
  // The routines that are left out, such as potrs and geqrf, only use their
  // info to repeat that an argument was wrong.
  const Library *Lib = libraryByName(Name);
  return Lib && (Lib->Key.ends_with("solver") || Lib->Key.ends_with("blas")) &&
         !containsAny(Name, {"buffer", "info", "csr"}) && !isGetter(Name) &&
         !Name.contains("Set") &&
         containsAny(Name, {"potrf", "potri", "getrf", "getri", "sytrf",
                            "sytri", "trtri", "matinv", "gesv", "gels", "geev",
                            "syev", "heev", "sygv", "hegv"});
}

bool preparesBuffer(llvm::StringRef Name) {
  return containsAny(Name, {"alloc", "memset"});
}

bool freesMemory(llvm::StringRef Name) { return Name.contains("Free"); }

bool isGetter(llvm::StringRef Name) { return Name.contains("Get"); }

bool managesDevices(llvm::StringRef Name) { return Name.contains("Device"); }

bool mentionsStreams(llvm::StringRef Text) {
  return llvm::Regex("Stream|Async|[^a-z]stream").match(Text);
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
       {"run", "operator()", "kernel_launch"},
       /*ErasesLastError=*/nullptr,
       "device"},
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
