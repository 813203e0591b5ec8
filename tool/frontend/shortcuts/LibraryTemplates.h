// Decides which instantiations of a library's templates can be skipped.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cutidy {

/// The checks never look into a library's function bodies, but instantiating
/// one can instantiate the project's templates: a generic lambda given to
/// std::for_each, or the destructor of a Buffer<T> in a std::vector.
class LibraryTemplates {
public:
  /// With \p IgnoresDeviceCode, `__device__` members do not count.
  LibraryTemplates(const UnitContext &Unit, bool IgnoresDeviceCode)
      : Unit(Unit), IgnoresDeviceCode(IgnoresDeviceCode) {}

  /// Whether instantiating \p Function might instantiate a template of the
  /// project, judging by the template arguments of \p Function and of what
  /// encloses it.
  bool mustInstantiate(const clang::FunctionDecl &Function);

  /// From now on, a class that was only declared will get no definition.
  void noteEndOfInput();

private:
  bool mayReachProject(const clang::DeclContext &Scope);
  bool mayReachProject(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  bool mayReachProject(clang::QualType Type);
  bool mayReachProject(const clang::CXXRecordDecl &Class);
  bool hasTemplates(const clang::CXXRecordDecl &ProjectClass);

  bool isRelevant(const clang::FunctionDecl &Member) const;

  const UnitContext &Unit;
  bool IgnoresDeviceCode;
  bool HasInputEnded = false;
  llvm::DenseSet<const clang::CXXRecordDecl *> Reaching;
  /// The classes that reach no template, then those of the search in progress.
  llvm::SetVector<const clang::CXXRecordDecl *> Visited;
};

} // namespace cutidy
