// Standard and toolkit headers, parsed once for many units. They are hoisted: a
// unit that includes them, at any place and in any order, starts with them.
#pragma once

#include "tool/frontend/FileDependencies.h"
#include "tool/frontend/pch/PCHCommand.h"
#include "tool/scan/DependencyScanner.h"
#include "tool/support/CacheStore.h"
#include "clang/Frontend/CompilerInvocation.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// What it takes to tell whether a precompiled header suits a unit.
struct PCHContents {
  std::vector<std::string> Headers;
  FileDependencies Dependencies;

  struct File {
    /// As plainName gives it.
    std::string Name;
    /// Indices in Files.
    std::vector<unsigned> Includes;
  };
  /// The first stands for the command line, and includes nvcc's prelude.
  std::vector<File> Files;
  /// The indices in Files of those Headers that a unit has to include.
  std::vector<unsigned> Required;
  /// All that was looked for on the include path; sorted.
  std::vector<std::string> Searched;
  /// The xxh3 of every identifier that was read; sorted.
  std::vector<uint64_t> Identifiers;
};

/// \p Path without `.` and `..`.
std::string plainName(llvm::StringRef Path);
/// "<a>, <b> precompiled".
std::string describePCH(llvm::ArrayRef<std::string> Headers,
                        const CompileCommand &Command);

class PrecompiledHeader {
public:
  /// Where the parser finds the text that includes the headers.
  static std::string sourcePath();
  static std::string sourceText(llvm::ArrayRef<std::string> Headers);

  /// The bytes that unpack reads.
  static std::string pack(llvm::StringRef Ast, const PCHContents &Contents);
  static std::optional<PrecompiledHeader> unpack(Blob Packed);

  PCHContents Contents;

  bool readsIdentifier(llvm::StringRef Name) const;
  /// Why the own folders and macros of \p Command would give the headers
  /// another meaning; else empty.
  std::string rejectionReasonFor(const PCHCommand &Command,
                                 llvm::vfs::FileSystem &Files) const;

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  addTo(const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) const;
  void addTo(clang::CompilerInvocation &Invocation) const;

private:
  Blob Ast;
};

} // namespace cutidy
