#pragma once

#include "checks/analysis/FunctionBody.h"
#include <vector>

namespace cutidy {

/// The calls that the statement after the expression statement \p Current makes
/// whenever it runs. The next statement is also found past the end of a block
/// or branch, but not past the end of a loop.
std::vector<const clang::Expr *>
callsOfNextStatement(const clang::Stmt &Current, const FunctionBody &Body);

} // namespace cutidy
