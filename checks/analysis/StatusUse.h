// Classifies how the value of an expression is used: whether it is discarded,
// stored, passed to a function or read.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace cutidy {

enum class UseKind {
  /// Nothing uses the value.
  Discarded,
  /// It is discarded explicitly, with `(void)` or `std::ignore`.
  Dismissed,
  /// It is stored in a local variable.
  Stored,
  /// It is an argument of a direct call.
  Passed,
  /// It is tested, returned, or stored anywhere but in a local.
  Read,
};

struct StatusUse {
  UseKind Kind = UseKind::Read;
  /// For Stored, this is the declaration or assignment, and for Passed, the
  /// call. Otherwise it is the outermost expression that still has the value.
  const clang::Stmt *User = nullptr;
  /// The variable, for Stored.
  const clang::VarDecl *Variable = nullptr;
  /// The callee and the index of its parameter, for Passed.
  const clang::FunctionDecl *Receiver = nullptr;
  unsigned Parameter = 0;

  /// Whether the value is thrown away, on purpose or not.
  bool isUnused() const {
    return Kind == UseKind::Discarded || Kind == UseKind::Dismissed;
  }
};

/// Returns the use of \p Value, looking through the parentheses, casts, commas
/// and `?:` around it.
StatusUse useOf(const clang::Expr &Value, const clang::ParentMap &Parents);

/// Returns the local variable or parameter that \p Name refers to. Returns null
/// for anything else, including a capture and a reference to another object.
const clang::VarDecl *localNamedBy(const clang::Expr &Name);

/// Returns the local that \p Value names or assigns to, or null.
const clang::VarDecl *localHolding(const clang::Expr &Value);

} // namespace cutidy
