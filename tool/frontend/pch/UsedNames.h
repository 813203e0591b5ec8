// Searches the declarations that the project's code refers to. PCHValidator
// uses this to find one whose header the unit has not included.
#pragma once

#include "checks/analysis/UnitContext.h"

namespace cutidy {

/// Gets a declaration and the place of its use. In an instantiation, which may
/// come long after its text, the place is invalid.
using UsePredicate =
    llvm::function_ref<bool(const clang::NamedDecl &, clang::SourceLocation)>;

/// Returns the first function, variable or type that the project's code uses
/// and that satisfies \p Matches, or null.
const clang::NamedDecl *findFirstUsedDecl(const UnitContext &Unit,
                                          UsePredicate Matches);

} // namespace cutidy
