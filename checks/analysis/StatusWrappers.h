// Recognises the functions whose `bool` or integer result is the only sign of a
// GPU failure, so that it is as much a status as the one that it stands for.
#pragma once

#include "checks/analysis/UnitAnalysis.h"

namespace cutidy {

class StatusWrappers {
public:
  explicit StatusWrappers(const UnitAnalysis &Analysis) : Analysis(Analysis) {}

  /// Returns a GPU call whose failure shows in nothing but the result of
  /// \p Call, or null. The callee's body has to be in this unit.
  const clang::Expr *sourceOf(const clang::CallExpr &Call,
                              const FunctionBody &Body);
  /// Does the same for the result of any call to \p Wrapper.
  const clang::Expr *sourceOf(const FunctionBody &Wrapper);

private:
  struct Verdict {
    /// Whether it only turns statuses into its result.
    bool IsQuiet = false;
    /// One of its own GPU calls whose status gets there.
    const clang::Expr *Source = nullptr;
  };
  /// \p Call has to be a failure test.
  Verdict verdictOf(const clang::CallExpr &Call, const FunctionBody &Body);
  Verdict examine(const FunctionBody &Callee);

  const UnitAnalysis &Analysis;
  llvm::DenseMap<const FunctionBody *, Verdict> Verdicts;
};

} // namespace cutidy
