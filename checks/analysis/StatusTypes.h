// Recognises status types, such as cudaError_t, and maps each to its library.
#pragma once

#include "checks/platform/Libraries.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Type.h"
#include <string>
#include <vector>

namespace cutidy {

/// Whether \p Name, from a configuration, is the plain or the qualified name of
/// \p Named.
bool hasName(const clang::NamedDecl &Named, llvm::StringRef Name);

/// Recognises the known status types and those that the configuration adds.
class StatusTypes {
public:
  /// \p Names must outlive this object.
  explicit StatusTypes(llvm::ArrayRef<std::string> Names);

  /// Returns null if \p Type is not a status. References and qualifiers are
  /// ignored.
  const Library *libraryOf(clang::QualType Type) const;

private:
  const Library *configuredAs(const clang::NamedDecl &Name) const;

  std::vector<Library> Configured;
};

} // namespace cutidy
