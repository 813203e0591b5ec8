// Finds the tested failures of which nobody is told: their branch is empty, or
// leads to a return of success with nothing on the way that could tell.
#pragma once

#include "checks/analysis/FailureBranches.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/BitVector.h"

namespace cutidy {

class SwallowedFailures {
public:
  explicit SwallowedFailures(const FunctionBody &Body) : Body(Body) {}

  /// Returns the empty side or the return that swallows the failure of
  /// \p Branch, or null.
  const clang::Stmt *placeOf(const FailureBranch &Branch);

private:
  /// Returns a return of success if every path from the failure comes to one.
  const clang::ReturnStmt *silentReturnAfter(const FailureBranch &Branch);
  void buildGraph();
  /// Returns the successors that \p Block has if what it tests has succeeded.
  llvm::SmallVector<const clang::CFGBlock *, 2>
  successorsOnSuccess(const clang::CFGBlock &Block) const;

  const FunctionBody &Body;
  bool HasGraph = false;
  std::unique_ptr<clang::CFG> Graph;
  /// The block that ends in each `if`.
  llvm::DenseMap<const clang::Stmt *, const clang::CFGBlock *> Tests;
  /// By block ID, whether a path on which nothing fails gets there.
  llvm::BitVector IsOnSuccess;
};

} // namespace cutidy
