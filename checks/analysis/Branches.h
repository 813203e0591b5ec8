// Takes an `if` or a `?:` apart as it is written, for code that needs to know
// which statements a condition controls without building a CFG.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include <optional>
#include <vector>

namespace cutidy {

/// The parts of an `if` or a `?:`.
struct Branching {
  const clang::Expr *Condition = nullptr;
  /// The init statement, the condition variable and the condition, as far as
  /// they exist.
  llvm::SmallVector<const clang::Stmt *, 3> Head;
  const clang::Stmt *Then = nullptr;
  const clang::Stmt *Else = nullptr;
};

/// Returns nothing unless \p S is an `if` or a `?:`.
std::optional<Branching> branchingAt(const clang::Stmt &S);

/// Returns the statements that run only when the condition of \p Choice has
/// \p Value, with nested blocks flattened. For `if (ok) return;` and false,
/// these are the statements after the `if`.
std::vector<const clang::Stmt *> statementsOnlyWhen(bool Value,
                                                    const clang::Stmt &Choice,
                                                    const FunctionBody &Body);

/// Whether a constant condition keeps \p S from running.
bool isInDeadBranch(const clang::Stmt &S, const FunctionBody &Body);

/// Whether \p S is a `do { ... } while (0)`.
bool runsOnce(const clang::Stmt &S, const clang::ASTContext &AST);

} // namespace cutidy
