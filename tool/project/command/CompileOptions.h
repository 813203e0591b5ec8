// Extracts from a compiler's command line the options that affect how a file is
// parsed. All others are dropped, such as outputs, plugins and programs to run.
#pragma once

#include "checks/platform/Platform.h"
#include "tool/scan/Flag.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// `cutidy compdb` saves the built-in headers in a folder with this name and a
/// hash.
constexpr llvm::StringLiteral SavedHeadersPrefix = "headers-";

enum class CompilerKind : uint8_t {
  Gcc,
  Clang,
  /// The compiler that comes with a GPU toolkit, such as nvcc.
  Vendor,
};

enum class Language : uint8_t {
  ByExtension,
  C,
  Cxx,
  /// The platform's dialect of C++.
  Gpu,
};

struct CompileOptions {
  CompilerKind WrittenFor = CompilerKind::Vendor;
  PlatformId Gpu = defaultPlatform().Id;
  /// A C++ driver compiles .c files as C++.
  bool IsCxxDriver = false;
  /// A wrapper such as Kokkos's compiles C++ files as the GPU dialect.
  bool CompilesCxxAsGpu = false;
  /// The version in a compiler's name such as g++-13, or 0.
  unsigned GccMajor = 0;
  Language Source = Language::ByExtension;
  std::string Standard;
  std::vector<Flag> Flags;
  DeviceOptions Device;
  bool IsShared = false;
  /// The options that begin with -W, in order.
  std::vector<std::string> Warnings;
  /// The vendor's compiler, or the toolkit that Clang was given.
  std::string ToolkitHint;
  /// The options that were not understood.
  std::vector<std::string> Unknown;
  /// Options files that are not there, as after `make clean`.
  std::vector<std::string> MissingFiles;

  /// Selects the platform that an option names. The default one never replaces
  /// another, as HIP code may be compiled with `nvcc -x cu`.
  void select(const Platform &Named) {
    if (&Named != &defaultPlatform())
      Gpu = Named.Id;
  }
};

/// Returns the language in which \p Options compile \p File. It is never
/// ByExtension.
Language languageOf(llvm::StringRef File, const CompileOptions &Options);

/// Returns the platform whose dialect `-x Name` selects, or null.
const Platform *platformOfLanguage(llvm::StringRef Name);

/// Reads a whole command, with its compiler and any launcher before that.
llvm::Expected<CompileOptions> readCommand(llvm::ArrayRef<std::string> Command,
                                           llvm::StringRef Directory);

/// Adds options in the spelling of nvcc, GCC or Clang.
llvm::Error addOptions(llvm::ArrayRef<std::string> Arguments,
                       llvm::StringRef Directory, CompileOptions &Options);

} // namespace cutidy
