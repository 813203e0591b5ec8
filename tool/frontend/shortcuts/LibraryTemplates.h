// Decides which instantiations of a library's templates can be skipped.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "llvm/ADT/DenseMap.h"

namespace cutidy {

/// The checks never look into a library's function bodies, but instantiating
/// one can instantiate the project's templates: a generic lambda given to
/// std::for_each, or the destructor of a Buffer<T> in a std::vector.
class LibraryTemplates {
public:
  /// With \p IgnoresDeviceCode, `__device__` members do not count.
  LibraryTemplates(const UnitContext &Unit, bool IgnoresDeviceCode)
      : Unit(Unit), IgnoresDeviceCode(IgnoresDeviceCode) {}

  /// Whether instantiating \p Scope might instantiate a template of the
  /// project, judging by the template arguments of \p Scope and of what
  /// encloses it.
  bool mayReachProject(const clang::DeclContext &Scope);

private:
  bool mayReachProject(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  bool mayReachProject(clang::QualType Type);
  bool mayReachProject(const clang::CXXRecordDecl &Class);
  bool hasTemplates(const clang::CXXRecordDecl &ProjectClass);

  bool isRelevant(const clang::FunctionDecl &Member) const;

  const UnitContext &Unit;
  bool IgnoresDeviceCode;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> Classes;
};

} // namespace cutidy
