#pragma once

#include "checks/analysis/UnitContext.h"

namespace cutidy {

/// The first function, variable or type that the project's code uses and that
/// \p Matches, or null.
const clang::NamedDecl *
firstUsed(const UnitContext &Unit,
          llvm::function_ref<bool(const clang::NamedDecl &)> Matches);

} // namespace cutidy
