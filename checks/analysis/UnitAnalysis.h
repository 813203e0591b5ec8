// Finds the functions that the project defines in a translation unit, and owns
// their FunctionBody objects. One UnitAnalysis is shared by all checks.
#pragma once

#include "checks/analysis/CallTargets.h"
#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/UnitContext.h"
#include <memory>
#include <vector>

namespace cutidy {

/// The functions of a unit, each of which is analysed once.
class UnitAnalysis {
public:
  explicit UnitAnalysis(const UnitContext &Unit);

  const UnitContext &Unit;

  /// Returns every function, lambda and instantiation in the project's code.
  const std::vector<const FunctionBody *> &projectBodies() const {
    return ProjectBodies;
  }
  /// Returns the initializers of the project's globals and fields.
  const std::vector<const clang::Expr *> &initializers() const {
    return Initializers;
  }
  /// Returns the project's variables that live until the program exits.
  const std::vector<const clang::VarDecl *> &statics() const { return Statics; }

  /// Returns null if \p Function has no visible body. This also works for
  /// functions outside the project's code.
  const FunctionBody *bodyOf(const clang::FunctionDecl &Function) const;

  /// A call to one of the project's functions that Clang has dropped.
  struct DroppedCall {
    clang::SourceLocation Where;
    /// All functions of its name. Whether it always runs is not known.
    CallTargets Targets;
  };
  /// Returns those of \p Body, in source order.
  std::vector<DroppedCall> droppedCallsIn(const FunctionBody &Body) const;

  /// Whether \p Call is in a template, and another instantiation gives it a
  /// different result type.
  bool variesByInstantiation(const StatusCall &Call) const;

private:
  /// Adds the integer parameters that are passed a status to the StatusHolders
  /// of their functions.
  void findStatusParameters();
  void recordResults(const FunctionBody &Instance);

  std::vector<const clang::Expr *> Initializers;
  std::vector<const clang::VarDecl *> Statics;
  std::vector<const FunctionBody *> ProjectBodies;
  mutable llvm::DenseMap<const clang::FunctionDecl *,
                         std::unique_ptr<FunctionBody>>
      Bodies;
  /// For each call in a template, the libraries of its result in all
  /// instantiations, with null for a result that is not a status. The key is
  /// the call's closing parenthesis.
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<const Library *, 1>>
      InstantiatedResults;
};

} // namespace cutidy
