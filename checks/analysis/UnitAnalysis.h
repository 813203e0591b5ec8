#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/UnitContext.h"
#include <memory>
#include <vector>

namespace cutidy {

/// The functions of a unit, each looked at once for all checks.
class UnitAnalysis {
public:
  explicit UnitAnalysis(const UnitContext &Unit);

  const UnitContext &Unit;

  /// Every function, lambda and instantiation defined in the project's code.
  const std::vector<const FunctionBody *> &projectBodies() const {
    return ProjectBodies;
  }
  /// The initializers of the project's globals and fields.
  const std::vector<const clang::Expr *> &initializers() const {
    return Initializers;
  }
  /// Also serves functions of system headers. Null without a visible body.
  const FunctionBody *bodyOf(const clang::FunctionDecl &Function) const;

  /// Whether \p Call is in a template, and another instantiation gives it a
  /// different result type.
  bool variesByInstantiation(const StatusCall &Call) const;

private:
  void findStatusParameters();
  void recordResults(const FunctionBody &Instance);

  std::vector<const clang::Expr *> Initializers;
  std::vector<const FunctionBody *> ProjectBodies;
  mutable llvm::DenseMap<const clang::FunctionDecl *,
                         std::unique_ptr<FunctionBody>>
      Bodies;
  /// By closing parenthesis: the libraries that the call's result has.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<const Library *, 1>>
      InstantiatedResults;
};

} // namespace cutidy
