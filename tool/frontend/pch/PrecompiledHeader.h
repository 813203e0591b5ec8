// Holds standard and toolkit headers that are parsed once for many units. A
// unit that uses the precompiled header starts with all of them, wherever and
// in whatever order it includes them. PCHValidator checks that this is safe.
#pragma once

#include "tool/frontend/FileDependencies.h"
#include "tool/frontend/pch/PCHCommand.h"
#include "tool/support/CacheStore.h"
#include "clang/Frontend/CompilerInvocation.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// Describes a precompiled header well enough to tell whether it suits a unit.
struct PCHContents {
  std::vector<std::string> Headers;
  FileDependencies Dependencies;
  /// A hash of Dependencies, by which the units that use the header name them.
  uint64_t DependenciesId = 0;

  struct File {
    /// The path, after removeDots().
    std::string Name;
    /// The indices in Files of the files that it includes.
    std::vector<unsigned> Includes;
  };
  /// The first stands for the command line, and includes nvcc's prelude.
  std::vector<File> Files;
  /// The indices in Files of those Headers that a unit has to include.
  std::vector<unsigned> Required;
  /// The header names that were looked up on the include path, sorted.
  std::vector<std::string> Searched;
  /// The xxh3 hash of every identifier that was read, sorted.
  std::vector<uint64_t> Identifiers;
};

/// Returns \p Path without its `.` and `..` components.
std::string removeDots(llvm::StringRef Path);
/// Returns a phrase for --verbose, such as "<map> <vector> precompiled".
std::string describePCH(llvm::ArrayRef<std::string> Headers,
                        const CompileCommand &Command);

class PrecompiledHeader {
public:
  /// Returns the path of the in-memory source file that includes the headers.
  static std::string sourcePath();
  static std::string sourceText(llvm::ArrayRef<std::string> Headers);

  /// Serializes the AST file and its description for unpack().
  static std::string pack(llvm::StringRef Ast, const PCHContents &Contents);
  static std::optional<PrecompiledHeader> unpack(Blob Packed);

  PCHContents Contents;

  bool readsIdentifier(llvm::StringRef Name) const;
  /// Returns why the project's folders and macros in \p Command would change
  /// the meaning of the headers, or "" if they would not.
  std::string rejectionReasonFor(const PCHCommand &Command,
                                 llvm::vfs::FileSystem &Files) const;

  /// To use the header, add it to both the file system and the invocation.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  addTo(const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) const;
  void addTo(clang::CompilerInvocation &Invocation) const;

private:
  Blob Ast;
};

} // namespace cutidy
