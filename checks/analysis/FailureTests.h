// Which side of a branch is taken because a status failed.
#pragma once

#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionBody.h"
#include "clang/AST/Stmt.h"
#include <optional>

namespace cutidy {

/// Also true of a call that a template or a parse error leaves without a type.
bool isStatusTyped(const clang::Expr &Core, const FunctionBody &Body);
/// Also true of an integer variable that is given a status.
bool holdsStatus(const clang::Expr &Core, const FunctionBody &Body);

/// The library of a status, or of one of its constants, which in C is an int.
const Library *libraryOf(const clang::Expr &Core, const UnitContext &Unit);

struct FailureTest {
  /// The expression that has the status: a call, a variable, a member.
  const clang::Expr *Status = nullptr;
  /// When the condition has this value, the status has failed.
  bool FailedWhen = true;
};

/// Understands comparisons, `!`, plain truth tests, a local that holds
/// such a test, a function that returns its outcome, and `&&` or `||` of two
/// such tests.
std::optional<FailureTest> failureTestOf(const clang::Expr &Condition,
                                         const FunctionBody &Body);

/// Whether a failed status can be what gives \p Condition the value \p Holds.
/// Unlike failureTestOf, this accepts `status != cudaSuccess || n == 0`.
bool failureCanGive(const clang::Expr &Condition, bool Holds,
                    const FunctionBody &Body);

/// Whether a `case` or `default` is entered only when the switch's status has
/// failed. Null stands for the way past a switch that has no default.
bool isFailureCase(const clang::SwitchCase *Label,
                   const clang::SwitchStmt &Switch, const FunctionBody &Body);

} // namespace cutidy
