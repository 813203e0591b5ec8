// What particular library functions do to errors and to the program.
//
// This knowledge comes from tables and never from the functions' bodies, which
// are often missing or misleading.
#pragma once

#include "checks/platform/Libraries.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace cutidy {

/// A place in which a library keeps an error until the program asks for it.
enum class ErrorChannel : uint8_t {
  /// The runtime's last error, which launches and runtime calls set.
  Runtime,
  /// The error that the functions of legacyApi() set.
  Legacy,
};

/// What a function does that matters to the checks.
enum class Role : uint8_t {
  Ordinary,
  /// Returns the last error and clears it: cudaGetLastError.
  TakesLastError,
  /// Returns the last error and leaves it: cudaPeekAtLastError.
  PeeksLastError,
  /// Launches kernels, then clears the last error and returns it, as CUB's
  /// algorithms do.
  DeviceAlgorithm,
  /// Returns the legacy API's error and clears it: cublasGetError.
  TakesLegacyError,
  /// Reports a failure only by setting the legacy API's error.
  SetsLegacyError,
  /// Turns a status into text: cudaGetErrorString, cuGetErrorName.
  Describes,
  /// Waits for the device, and so is easily mistaken for a launch check.
  Synchronizes,
  /// Asks whether work is done. "Not ready" does not become the last error.
  Polls,
  /// Fails in programs that are correct: cudaDeviceEnablePeerAccess.
  FailsRoutinely,
  /// Fails routinely too, but only on a machine where no launch can work.
  CountsDevices,
  /// Tears the device's state down, as some checks do before they exit.
  ResetsDevice,
  /// Never returns, although it is not declared so: MPI_Abort.
  Stops,
  /// Never returns either, but raises an error in the host: mexErrMsgTxt.
  RaisesInHost,
  /// Ends the program if its last argument is a fatal signal: raise.
  SendsSignal,
};

/// Returns the role of the function called \p Name at file scope.
Role roleOfName(llvm::StringRef Name);

inline bool readsLastError(Role CallRole) {
  return CallRole == Role::TakesLastError || CallRole == Role::PeeksLastError;
}

/// Whether a call with this role ends the program. \p LastArgument is the value
/// of its last argument, if that is a constant.
bool endsProgram(Role CallRole, std::optional<int64_t> LastArgument);

/// Whether a function called \p Name gives back a resource or ends a bracket,
/// as cudaFree, fclose and ncclGroupEnd do.
bool soundsLikeRelease(llvm::StringRef Name);
/// Whether it does that, or other work that a destructor is likely to want.
bool soundsLikeCleanup(llvm::StringRef Name);
/// Whether it is a release after which its argument is no longer valid.
bool soundsLikeFree(llvm::StringRef Name);

/// Whether the library's function called \p Name waits for the device, or asks
/// whether it is done, and so learns of a kernel's fault.
bool waitsForDevice(llvm::StringRef Name);

/// Whether the failure of the runtime's function called \p Name is nearly
/// always a kernel's fault, which cannot be cleared.
bool failsForGood(llvm::StringRef Name);

/// Whether the library's function called \p Name succeeds on a matrix that is
/// singular or does not converge. Its last `int *` then tells of that.
bool reportsThroughInfo(llvm::StringRef Name);

/// Whether the library's function called \p Name allocates or fills a buffer,
/// and never reads it.
bool preparesBuffer(llvm::StringRef Name);

/// Whether the library's function called \p Name frees memory, as cudaFree and
/// cuMemFreeHost do.
bool freesMemory(llvm::StringRef Name);

/// Whether the library's function called \p Name hands something back to the
/// host, as cudaGetDevice and cublasGetVector do.
bool isGetter(llvm::StringRef Name);

/// Whether the library's function called \p Name chooses, describes, resets or
/// waits for a device.
bool managesDevices(llvm::StringRef Name);

/// Whether the code \p Text has a name that goes with streams.
bool mentionsStreams(llvm::StringRef Text);

/// An older API whose functions return no status.
struct LegacyApi {
  /// The library whose status type its errors have.
  const Library &Lib;
  /// The header that declares it.
  llvm::StringRef Header;
  /// The function that returns its latest error.
  llvm::StringRef GetError;
};
const LegacyApi &legacyApi();

/// A library of C++ templates that comes with a toolkit.
struct TemplateLibrary {
  llvm::StringRef Namespace;
  /// Whether projects keep their own copies of it, so that its namespace
  /// identifies it in any folder.
  bool IsOftenCopied = false;
  /// The methods of classes whose names begin with this have
  /// Role::DeviceAlgorithm.
  llvm::StringRef AlgorithmPrefix;

  /// So have the functions and methods with these names, if they return a
  /// status.
  std::array<llvm::StringRef, 3> Launchers;
  /// If it is not null, this tells whether a call erases the last error.
  /// \p Class is empty for a free function, a constructor has the name of its
  /// class, and \p Types spells the types of the object and the arguments.
  bool (*ErasesLastError)(llvm::StringRef Class, llvm::StringRef Function,
                          llvm::function_ref<std::string()> Types) = nullptr;
  /// The namespace, two levels down, of the classes that have the Launchers, as
  /// in `cutlass::gemm::device`.
  llvm::StringRef LauncherNamespace;

  bool hasAlgorithmsIn(llvm::StringRef Class) const {
    return !AlgorithmPrefix.empty() && Class.starts_with(AlgorithmPrefix);
  }
};
llvm::ArrayRef<TemplateLibrary> templateLibraries();

/// Returns null if \p Namespace is not that of a template library.
const TemplateLibrary *findTemplateLibrary(llvm::StringRef Namespace);

} // namespace cutidy
