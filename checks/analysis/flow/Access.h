// What one mention of a variable or member does to it.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"

namespace cutidy {

enum class Access {
  Reads,
  /// The left side of `=`.
  Assigns,
  /// `+=`, `++` and the like.
  Updates,
  /// A call gets its address or a reference, and may change it until it
  /// returns.
  Lends,
  /// A pointer, reference or capture can reach it from now on.
  Aliases,
};

/// For an element, as in `Name[i] = 0`, the answer is about the element.
Access accessBy(const clang::Expr &Name, const clang::ParentMap &Parents);

} // namespace cutidy
