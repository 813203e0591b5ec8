// Keeps Clang from parsing and instantiating bodies that no check looks at.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/shortcuts/LibraryTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SemaConsumer.h"

namespace cutidy {

/// This requires FrontendOptions::SkipFunctionBodies to be set.
class BodySkipper : public clang::SemaConsumer {
public:
  /// With \p SkipsDeviceCode, it also skips all kernels and device functions,
  /// even the project's, and the toolkit's templates.
  BodySkipper(const UnitContext &Unit, bool SkipsDeviceCode)
      : Unit(Unit), Templates(Unit, SkipsDeviceCode),
        SkipsDeviceCode(SkipsDeviceCode) {}

  /// Returns a template that should not have been skipped, because it might
  /// have instantiated host code of the project. Returns null if there is none.
  const clang::FunctionDecl *wronglySkipped() const { return WronglySkipped; }

  /// Makes it instantiate every template that is used.
  void keepInstantiations() { SkipsInstantiations = false; }

  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool shouldSkipFunctionBody(clang::Decl *Declared) override;
  void HandleCXXImplicitFunctionInstantiation(
      clang::FunctionDecl *Function) override;

private:
  bool belongsToLibrary(const clang::FunctionDecl &Function) const;

  const UnitContext &Unit;
  LibraryTemplates Templates;
  bool SkipsDeviceCode;
  bool SkipsInstantiations = true;
  const clang::FunctionDecl *WronglySkipped = nullptr;
  clang::Sema *Actions = nullptr;
};

} // namespace cutidy
