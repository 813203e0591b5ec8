// A base class for visitors that look only at the project's own code.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace cutidy {

class ProjectVisitor : public clang::ConstDynamicRecursiveASTVisitor {
public:
  explicit ProjectVisitor(const UnitContext &Unit) : Unit(Unit) {
    ShouldWalkTypesOfTypeLocs = false;
  }

  /// Visits only the declarations that are already loaded, since a precompiled
  /// header holds none of the project's code.
  void run() {
    // Visiting can load more declarations into the list.
    std::vector<const clang::Decl *> Parsed;
    llvm::append_range(Parsed,
                       Unit.AST.getTranslationUnitDecl()->noload_decls());
    for (const clang::Decl *Declared : Parsed)
      if (!Declared->isFromASTFile())
        TraverseDecl(Declared);
  }

  bool TraverseDecl(const clang::Decl *Declared) override {
    // The project's headers may be included in a library's `extern "C"`.
    if (!Declared || (!llvm::isa<clang::LinkageSpecDecl>(Declared) &&
                      !Unit.isProjectCode(Declared->getLocation())))
      return true;
    return isTableOfNumbers(*Declared) ||
           clang::ConstDynamicRecursiveASTVisitor::TraverseDecl(Declared);
  }

protected:
  const UnitContext &Unit;

private:
  /// Such a table can be huge, and it runs no code and names no function.
  static bool isTableOfNumbers(const clang::Decl &Declared) {
    const auto *Table = llvm::dyn_cast<clang::VarDecl>(&Declared);
    return Table && Table->isFileVarDecl() && Table->getType()->isArrayType() &&
           Table->getType()->getBaseElementTypeUnsafe()->isArithmeticType() &&
           Table->hasConstantInitialization();
  }
};

} // namespace cutidy
