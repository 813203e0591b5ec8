// Pairs each `if` that tests a status with the call that gave the status, for
// the checks of what is done about a failure.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

struct FailureBranch {
  const clang::IfStmt *If = nullptr;
  /// The tested expression, as FailureTest has it.
  const clang::Expr *Status = nullptr;
  /// The local or parameter that is tested, if any.
  const clang::VarDecl *Variable = nullptr;
  /// The call that gave the status, going by the order of the source, or null.
  const StatusCall *Call = nullptr;
  /// The condition has this value only if the status has failed.
  bool FailedWhen = true;
  /// Whether the condition tests nothing else.
  bool IsAlone = true;
  /// Whether, moreover, it is no test for one particular status.
  bool IsComplete = true;

  /// Returns the side that is taken on a failure, or on a success. Either may
  /// be null.
  const clang::Stmt *side(bool Failed) const {
    return Failed == FailedWhen ? If->getThen() : If->getElse();
  }
};

/// Returns them in source order.
std::vector<FailureBranch> failureBranchesOf(const FunctionBody &Body);

/// Returns all that is evaluated only on the failure side of \p Branch.
std::vector<const clang::Stmt *> evaluatedOnFailure(const FailureBranch &Branch,
                                                    const FunctionBody &Body);

/// Whether \p S, by itself, can tell someone of a failure or do something about
/// it. That takes a throw, a write outside the function, or a call that does
/// more than to clear the error or to free something.
bool mayTell(const clang::Stmt &S, const FunctionBody &Body);

/// Whether \p S names a status constant other than success.
bool namesParticularStatus(const clang::Stmt &S, const UnitContext &Unit);

/// Whether the stop \p Stop is like `exit(0)`.
bool isSuccessfulExit(const clang::Expr &Stop, const clang::ASTContext &AST);

/// Returns the throw, or the call that never returns, with which \p Side ends.
const clang::Expr *stopThatEnds(const clang::Stmt *Side,
                                const clang::ASTContext &AST);

} // namespace cutidy
