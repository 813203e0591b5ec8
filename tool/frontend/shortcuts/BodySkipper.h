// Keeps Clang from parsing and instantiating bodies that no check looks at.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/shortcuts/LibraryTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SemaConsumer.h"

namespace cutidy {

/// Needs FrontendOptions::SkipFunctionBodies.
class BodySkipper : public clang::SemaConsumer {
public:
  /// With \p SkipsDeviceCode, kernels and device functions go too, the
  /// project's as well, and so do the toolkit's templates.
  BodySkipper(const UnitContext &Unit, bool SkipsDeviceCode)
      : Unit(Unit), Templates(Unit, SkipsDeviceCode),
        SkipsDeviceCode(SkipsDeviceCode) {}

  /// A skipped template that might have instantiated one of the project's on
  /// the host; else null.
  const clang::FunctionDecl *missed() const { return Missed; }

  void InitializeSema(clang::Sema &Started) override { Actions = &Started; }
  bool shouldSkipFunctionBody(clang::Decl *Declared) override;
  void HandleCXXImplicitFunctionInstantiation(
      clang::FunctionDecl *Function) override;

private:
  bool belongsToLibrary(const clang::FunctionDecl &Function) const;

  const UnitContext &Unit;
  LibraryTemplates Templates;
  bool SkipsDeviceCode;
  const clang::FunctionDecl *Missed = nullptr;
  clang::Sema *Actions = nullptr;
};

} // namespace cutidy
