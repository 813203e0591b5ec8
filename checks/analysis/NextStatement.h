// Looks one statement ahead in the AST, to recognise code such as
//
//   cudaMalloc(&p, n);
//   CHECK(cudaGetLastError());
#pragma once

#include "checks/analysis/FunctionBody.h"
#include <vector>

namespace cutidy {

/// Returns the calls that are always made by the statement after the expression
/// statement \p Current. The search for that statement continues past the end
/// of a block or a branch, but not past the end of a loop.
std::vector<const clang::Expr *>
callsOfNextStatement(const clang::Stmt &Current, const FunctionBody &Body);

} // namespace cutidy
