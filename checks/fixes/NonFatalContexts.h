// Where a check must not stop the program.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cutidy {

class NonFatalContexts {
public:
  explicit NonFatalContexts(const UnitAnalysis &Analysis);

  /// In teardown, a noexcept function, a catch handler or a failure path, or
  /// where the next statement shows that the call is allowed to fail.
  bool mustBeNonFatal(const clang::Stmt &Node, const FunctionBody &Body);

private:
  using Statements = llvm::DenseSet<const clang::Stmt *>;
  const Statements &nonFatalStatementsIn(const FunctionBody &Body);

  llvm::DenseSet<clang::SourceLocation> Teardown;
  /// Where each lambda is written, by its class.
  llvm::DenseMap<const clang::DeclContext *,
                 std::pair<const clang::Stmt *, const FunctionBody *>>
      Lambdas;
  std::map<const FunctionBody *, Statements> NonFatal;
};

} // namespace cutidy
