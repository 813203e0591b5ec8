// Recognises the launches that an empty input gives an empty grid. Such a
// launch does nothing, which is right, but it sets the last error.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Whether the grid of \p Launch is a quotient, as in `(n + 255) / 256`, of a
/// number from the function's caller that no earlier condition looks at.
bool mayHaveEmptyGrid(const clang::Expr &Launch, const FunctionBody &Body);

} // namespace cutidy
