// Searches the declarations that the project's code refers to. PCHValidator
// uses this to find one whose header the unit never includes.
#pragma once

#include "checks/analysis/UnitContext.h"

namespace cutidy {

/// Returns the first function, variable or type that the project's code uses
/// and that satisfies \p Matches, or null.
const clang::NamedDecl *
findFirstUsedDecl(const UnitContext &Unit,
                  llvm::function_ref<bool(const clang::NamedDecl &)> Matches);

} // namespace cutidy
