// Finds the identifiers that the parser got but the AST lacks. After an error
// Clang drops an initializer, a statement or a whole loop, sometimes without a
// further message, and these names are all that is known of such code.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Returns the dropped identifiers of \p Function in source order. The names of
/// types are among them, since the AST is not searched for those.
llvm::ArrayRef<TokenName> droppedNamesIn(const clang::FunctionDecl &Function,
                                         const UnitContext &Unit);
inline llvm::ArrayRef<TokenName> droppedNamesIn(const FunctionBody &Body) {
  return droppedNamesIn(Body.Function, Body.Unit);
}

} // namespace cutidy
