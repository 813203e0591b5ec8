// What becomes of the value of an expression.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace cutidy {

enum class UseKind {
  Discarded,
  /// `(void)` or `std::ignore`.
  Dismissed,
  /// In a local variable.
  Stored,
  /// As the argument of a function that is called directly.
  Passed,
  /// Tested, returned, or kept anywhere but in a local.
  Read,
};

struct StatusUse {
  UseKind Kind = UseKind::Read;
  /// For Stored, the declaration or assignment; for Passed, the call; else the
  /// outermost expression that still has the value.
  const clang::Stmt *User = nullptr;
  /// For Stored.
  const clang::VarDecl *Variable = nullptr;
  /// For Passed.
  const clang::FunctionDecl *Receiver = nullptr;
  unsigned Parameter = 0;
};

/// Follows \p Value up through parentheses, casts, commas and `?:`.
StatusUse useOf(const clang::Expr &Value, const clang::ParentMap &Parents);

/// The variable that \p Name is, if it belongs to the function that names it
/// and holds its own value.
const clang::VarDecl *localNamedBy(const clang::Expr &Name);

} // namespace cutidy
