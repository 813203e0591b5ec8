// Finds the statements that run because something has failed, or that expect a
// failure. A fix must not add a fatal check to them.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/model/Fix.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cutidy {

class FailurePaths {
public:
  explicit FailurePaths(const UnitAnalysis &Analysis);

  /// Sets the Constraints and the Positions of the fixes for \p Node.
  void describe(const clang::Stmt &Node, const FunctionBody &Body,
                FixCandidates &Fixes);

private:
  using Statements = llvm::DenseSet<const clang::Stmt *>;

  const Statements &markedIn(const FunctionBody &Body);

  /// Where each lambda is written, by its class.
  llvm::DenseMap<const clang::DeclContext *,
                 std::pair<const clang::Stmt *, const FunctionBody *>>
      Lambdas;
  std::map<const FunctionBody *, Statements> Marked;
};

} // namespace cutidy
