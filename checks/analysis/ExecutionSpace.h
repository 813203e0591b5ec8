#pragma once

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

namespace cutidy {

/// Whether the function has the attribute \p Side in the source. The analysis
/// gives every function both sides implicitly.
template <typename Side>
bool isWrittenFor(const clang::FunctionDecl &Function) {
  return llvm::any_of(Function.specific_attrs<Side>(),
                      [](const Side *Mark) { return !Mark->isImplicit(); });
}

} // namespace cutidy
