// Keeps Clang from parsing and instantiating bodies that no check looks at.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/frontend/shortcuts/LibraryTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SemaConsumer.h"

namespace cutidy {

/// This requires FrontendOptions::SkipFunctionBodies to be set.
class BodySkipper : public clang::SemaConsumer {
public:
  /// What it skips in addition to the libraries' plain functions. Each level
  /// includes the one before.
  enum Level : uint8_t {
    Nothing,
    ToolkitTemplates,
    /// All kernels and device functions, even the project's.
    DeviceCode,
  };

  BodySkipper(const UnitContext &Unit, Level Skips)
      : Unit(Unit), Templates(Unit, Skips == DeviceCode), Skips(Skips) {}

  /// Returns a template that should not have been skipped, because it might
  /// have instantiated host code of the project. Returns null if there is none.
  const clang::FunctionDecl *wronglySkipped() const { return WronglySkipped; }

  /// Makes it instantiate every template that is used.
  void keepInstantiations() { SkipsInstantiations = false; }

  /// After the last token, it then skips the instantiations that it had kept
  /// only because a class might still be defined.
  void watchForEndOfInput(TolerantParse &Parse);

  void InitializeSema(clang::Sema &S) override { Actions = &S; }
  bool shouldSkipFunctionBody(clang::Decl *Declared) override;
  void HandleCXXImplicitFunctionInstantiation(
      clang::FunctionDecl *Function) override;

private:
  bool belongsToLibrary(const clang::FunctionDecl &Function) const;
  bool skipInstantiation(clang::FunctionDecl &Function);

  const UnitContext &Unit;
  LibraryTemplates Templates;
  Level Skips;
  bool SkipsInstantiations = true;
  const clang::FunctionDecl *WronglySkipped = nullptr;
  clang::Sema *Actions = nullptr;
};

} // namespace cutidy
