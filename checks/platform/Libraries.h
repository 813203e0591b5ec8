// The GPU libraries and their status types.
#pragma once

#include "clang/AST/Type.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

struct Library {
  /// The key under which a configuration names it: "runtime", "cublas".
  llvm::StringRef Key;
  /// For messages: "the CUDA runtime", "cuBLAS".
  llvm::StringRef Title;
  /// The status type as users write it, and the enum behind that name.
  llvm::StringRef Type;
  llvm::StringRef Tag;
  llvm::StringRef Success;
  /// How its functions' names begin.
  llvm::StringRef Prefix;
  /// A value besides success that is no failure.
  llvm::StringRef Benign;
  /// Comes from the configuration, so the runtime header does not know it.
  bool IsConfigured = false;

  bool isRuntime() const { return Key == "runtime"; }
};

llvm::ArrayRef<Library> knownLibraries();

/// Whether \p Name, from a configuration, is its plain or qualified name.
bool hasName(const clang::NamedDecl &Named, llvm::StringRef Name);

/// Recognises the known status types and those that the configuration adds.
class StatusTypes {
public:
  /// \p Configured must outlive this object.
  explicit StatusTypes(llvm::ArrayRef<std::string> Configured);

  /// Null if \p Type is no status. References and qualifiers are ignored.
  const Library *libraryOf(clang::QualType Type) const;

private:
  const Library *configuredAs(const clang::NamedDecl &Name) const;

  std::vector<Library> Configured;
};

} // namespace cutidy
