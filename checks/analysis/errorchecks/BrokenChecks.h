// Recognises a function that is meant as a check, but loses the status that it
// is given:
//
//   void check(cudaError_t code) {
//     code = cudaDeviceSynchronize();
//     if (code != cudaSuccess) ...
#pragma once

#include "checks/analysis/UnitContext.h"
#include "clang/AST/Expr.h"

namespace cutidy {

/// Returns that assignment, if it is the first thing that the project's
/// \p Function does with its first parameter.
const clang::BinaryOperator *
overwritingWaitIn(const clang::FunctionDecl &Function, const UnitContext &Unit);

/// Whether \p Function waits for all work on the device.
bool waitsForAllWork(const clang::FunctionDecl *Function);

/// Whether \p Value is a call that gives the last error.
bool isLastError(const clang::Expr &Value);

} // namespace cutidy
