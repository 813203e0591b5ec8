// Classifies how one reference to a variable or member accesses it, so that the
// flow graph knows where its value may change.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace cutidy {

enum class Access {
  Reads,
  /// It is the left side of `=`.
  Assigns,
  /// It is modified by `+=`, `++` or a similar operator.
  Updates,
  /// It is passed by address or by reference to a call, which is assumed to
  /// change it only until it returns.
  PassesByReference,
  /// A pointer, reference or capture can reach it from now on.
  Aliases,
};

/// Returns how \p Name is accessed. An access to an element, as in `name[i] =
/// 0`, counts as one to \p Name.
Access accessBy(const clang::Expr &Name, const clang::ParentMap &Parents);

} // namespace cutidy
