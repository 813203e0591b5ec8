// The two sides of an `if` or `?:`, as they are written.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include <optional>

namespace cutidy {

struct Branching {
  const clang::Expr *Condition = nullptr;
  /// All that runs before the choice, the condition included.
  llvm::SmallVector<const clang::Stmt *, 3> Head;
  const clang::Stmt *Then = nullptr;
  const clang::Stmt *Else = nullptr;
};

std::optional<Branching> branchingAt(const clang::Stmt &S);

/// The statements that run only when the condition of \p Choice has \p Value,
/// with blocks opened up. After `if (ok) return;` these are the ones that
/// follow.
std::vector<const clang::Stmt *> statementsOnlyWhen(bool Value,
                                                    const clang::Stmt &Choice,
                                                    const FunctionBody &Body);

/// Whether a constant condition keeps \p S from running.
bool isInDeadBranch(const clang::Stmt &S, const FunctionBody &Body);

/// `do { ... } while (0)`.
bool runsOnce(const clang::Stmt &S, const clang::ASTContext &AST);

} // namespace cutidy
