// Recognises conditions that test a status, such as `e != cudaSuccess`, and
// tells which side of the branch is taken when the status is a failure.
#pragma once

#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionBody.h"
#include "clang/AST/Stmt.h"
#include <optional>

namespace cutidy {

/// Whether \p Core has a status type, or is a status call that a template or a
/// parse error leaves without a type. In this file, \p Core is always a result
/// of coreOf().
bool isStatusTyped(const clang::Expr &Core, const FunctionBody &Body);
/// Like isStatusTyped(), but also true for an assignment of a status and for a
/// variable of another type, such as int, that is given one.
bool holdsStatus(const clang::Expr &Core, const FunctionBody &Body);

/// Returns the library whose status \p Core is, or null. This also works for an
/// enumerator in C, whose type is int.
const Library *libraryOf(const clang::Expr &Core, const UnitContext &Unit);

struct FailureTest {
  /// The expression that has the status, such as a call or a variable.
  const clang::Expr *Status = nullptr;
  /// When the condition has this value, the status has failed.
  bool FailedWhen = true;
};

/// Returns nothing unless \p Condition tests a status. This understands
/// comparisons, `!`, plain truth tests, a local that holds such a test, a
/// function that returns the result of one, and `&&` or `||` of two of them.
std::optional<FailureTest> failureTestOf(const clang::Expr &Condition,
                                         const FunctionBody &Body);

/// If \p Condition compares a value with the success code of any enumeration,
/// such as the project's own, returns its value on a failure.
std::optional<bool> failsOwnCodeWhen(const clang::Expr &Condition);

/// Whether the result of \p Function only tells whether a status has failed.
bool returnsFailureTest(const FunctionBody &Function);

/// Whether a failed status can be what gives \p Condition the value \p Holds.
/// Unlike failureTestOf, this accepts `status != cudaSuccess || n == 0`.
bool failureCanGive(const clang::Expr &Condition, bool Holds,
                    const FunctionBody &Body);

/// Whether \p Label is entered only when the status that \p Switch tests has
/// failed. A null \p Label stands for the implicit default.
bool isFailureCase(const clang::SwitchCase *Label,
                   const clang::SwitchStmt &Switch, const FunctionBody &Body);

} // namespace cutidy
