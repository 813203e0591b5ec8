// What a compiler's command line says about how to parse a file. Whatever else
// it says is dropped: outputs, plugins, other programs to run.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace cutidy {

enum class Compiler { Gcc, Clang, Nvcc };
enum class Language { ByExtension, C, Cxx, Cuda };

/// An option in Clang's spelling.
struct Flag {
  std::string Name;
  /// Empty if it has none, or if it is part of the name. A path is absolute.
  std::string Value;

  bool isIncludeFolder() const;
  bool operator==(const Flag &) const = default;
};

struct CompileOptions {
  Compiler WrittenFor = Compiler::Nvcc;
  /// A C++ driver compiles .c files as C++.
  bool IsCxxDriver = false;
  Language Source = Language::ByExtension;
  std::string Standard;
  std::vector<Flag> Flags;
  /// What nvcc defines for its options when it compiles CUDA.
  std::set<std::string> CudaMacros;
  /// 80 for sm_80.
  std::set<unsigned> Architectures;
  /// "all" or "all-major", which mean something else in each toolkit.
  std::string ArchitectureSet;
  /// nvcc, or the toolkit that Clang was given.
  std::string ToolkitHint;
  std::vector<std::string> Unknown;
  /// Options files that are not there, as after `make clean`.
  std::vector<std::string> MissingFiles;
};

/// Reads a whole command, with its compiler and any launcher before that.
llvm::Expected<CompileOptions> readCommand(llvm::ArrayRef<std::string> Command,
                                           llvm::StringRef Directory);

/// Adds options in the spelling of nvcc, GCC or Clang.
llvm::Error addOptions(llvm::ArrayRef<std::string> Arguments,
                       llvm::StringRef Directory, CompileOptions &Options);

} // namespace cutidy
