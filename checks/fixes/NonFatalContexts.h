// Finds the code in which a fix must not add a check that exits or throws, such
// as a destructor or the clean-up after another failure.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cutidy {

class NonFatalContexts {
public:
  explicit NonFatalContexts(const UnitAnalysis &Analysis);

  /// Whether \p Node is in teardown code, a noexcept function, a catch handler
  /// or a failure path, or is a call that the next statement shows may fail.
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
