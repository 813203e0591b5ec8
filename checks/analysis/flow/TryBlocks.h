// Numbers the `try` statements of a function from 1 on, so that the solver can
// tell which handlers get an exception.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "clang/AST/StmtCXX.h"

namespace cutidy {

class TryBlocks {
public:
  explicit TryBlocks(const FunctionBody &Body) {
    unsigned Number = 0;
    // An inner `try` comes later, and so has the last word.
    for (const clang::Stmt *S : Body.Statements)
      if (const auto *Try = llvm::dyn_cast<clang::CXXTryStmt>(S)) {
        ++Number;
        for (const clang::Stmt *Inner :
             evaluatedStatements(*Try->getTryBlock(), Body.Unit.AST))
          Around[Inner] = Number;
        for (unsigned Index = 0; Index < Try->getNumHandlers(); ++Index)
          Owners[Try->getHandler(Index)] = Number;
      }
  }

  /// Returns the innermost `try` whose block holds \p S, or 0.
  unsigned around(const clang::Stmt &S) const { return Around.lookup(&S); }
  unsigned ownerOf(const clang::CXXCatchStmt &Handler) const {
    return Owners.lookup(&Handler);
  }

private:
  llvm::DenseMap<const clang::Stmt *, unsigned> Around, Owners;
};

} // namespace cutidy
