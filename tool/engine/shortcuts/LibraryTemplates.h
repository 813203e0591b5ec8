// Which instantiations of a library's templates the checks can do without.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "llvm/ADT/DenseMap.h"

namespace cutidy {

/// A library's body is never followed, but instantiating it can instantiate the
/// project's templates: a generic lambda given to std::for_each, or the
/// destructor of a Buffer<T> in a std::vector.
class LibraryTemplates {
public:
  explicit LibraryTemplates(const UnitContext &Unit) : Unit(Unit) {}

  /// Judges by the template arguments of \p Scope and of what encloses it.
  bool mayReachProject(const clang::DeclContext &Scope);

private:
  bool mayReachProject(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  bool mayReachProject(clang::QualType Type);
  bool mayReachProject(const clang::CXXRecordDecl &Class);
  bool hasTemplates(const clang::CXXRecordDecl &ProjectClass);

  const UnitContext &Unit;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> Classes;
};

} // namespace cutidy
