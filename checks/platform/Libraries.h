// The one list of GPU libraries, with their status types and the style of their
// names.
//
// A new row in Libraries.cpp is all that the checks need. The runtime header
// has to know the library too, and a unit test fails until it does.
#pragma once

#include "checks/platform/PlatformId.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>

namespace cutidy {

enum class LibraryKind : uint8_t {
  /// A platform's runtime, whose failures also become the last error.
  Runtime,
  /// A platform's driver API.
  Driver,
  /// Any other library that cutidy knows.
  Optional,
  /// A status type that the user's configuration adds.
  Configured,
};

struct Library {
  /// The key under which a configuration names it: "runtime", "cublas".
  llvm::StringRef Key;
  /// Its name in messages: "the CUDA runtime", "cuBLAS".
  llvm::StringRef Title;
  /// The status type as users write it, and the enum behind that typedef.
  llvm::StringRef Type;
  llvm::StringRef Tag;
  /// The constant that means success.
  llvm::StringRef Success;
  /// The prefix of its functions' names. A capital follows it, unless it ends
  /// in an underscore.
  llvm::StringRef Prefix;
  LibraryKind Kind = LibraryKind::Optional;
  /// A constant besides success that is no failure, such as "not ready".
  llvm::StringRef Benign;
  /// One of these letters may follow the prefix, as in nppiAdd and nppsAdd.
  llvm::StringRef PrefixLetters;
  /// Whether only negative statuses are failures, and positive ones warnings.
  bool FailuresAreNegative = false;
  /// Whether its status is a struct, which the runtime header cannot check.
  bool IsStruct = false;
  /// Its platform, or nothing if every platform has it under the same names.
  std::optional<PlatformId> Gpu = PlatformId::Cuda;
  /// The Key of the library whose functions it copies under its own prefix.
  llvm::StringRef Mirrors;

  bool isRuntime() const { return Kind == LibraryKind::Runtime; }
  bool isConfigured() const { return Kind == LibraryKind::Configured; }
  bool isSnakeCase() const { return Prefix.ends_with("_"); }
  /// Whether a configuration that names the library \p Name means this one too.
  bool answersTo(llvm::StringRef Name) const {
    return Name == Key || Name == Mirrors;
  }
  bool existsOn(PlatformId Id) const { return Gpu.value_or(Id) == Id; }
  /// Whether every toolkit of its platform has its headers.
  bool isInEveryToolkit() const {
    return isRuntime() || Kind == LibraryKind::Driver;
  }
  /// Returns a failure status that is none of the library's constants, so that
  /// no check treats it specially.
  int64_t arbitraryFailure() const {
    return FailuresAreNegative ? -987654 : 987654;
  }
};

/// Whether a status of any library with this value means success.
constexpr bool isSuccessValue(int64_t Status) { return Status == 0; }

/// The status that a runtime or a driver gives while the process exits.
constexpr int64_t UnloadingStatus = 4;

llvm::ArrayRef<Library> knownLibraries();

/// Returns null if no known library has \p Key.
const Library *findLibrary(llvm::StringRef Key);

/// Returns the library whose functions are named like \p Name, such as cuBLAS
/// for cublasSgemm, or null.
const Library *libraryByName(llvm::StringRef Name);

/// Returns the name of the function that \p Name mirrors, such as cudaFree for
/// hipFree, or else \p Name. The tables of functions list only the originals.
std::string originalNameOf(llvm::StringRef Name);

/// Returns the library that a function, type or constant called \p Name would
/// belong to, such as NPP for Npp8u and for NPP_SUCCESS, or null.
const Library *libraryOfAnyName(llvm::StringRef Name);

/// Whether \p Name could be a function, type, constant or header of a library.
bool looksLikeGpuName(llvm::StringRef Name);

/// Whether \p Name, although it has a library's prefix, is more likely a
/// project's own check, as cudaSafeCall is.
bool looksLikeCheckName(llvm::StringRef Name);

/// Whether \p Header belongs to the optional library \p Lib, going by its name.
bool isHeaderOf(const Library &Lib, llvm::StringRef Header);

} // namespace cutidy
