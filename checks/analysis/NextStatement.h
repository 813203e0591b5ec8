// Looks one statement ahead in the AST, to recognise code such as
//
//   cudaMalloc(&p, n);
//   CHECK(cudaGetLastError());
#pragma once

#include "checks/analysis/FunctionBody.h"
#include <vector>

namespace cutidy {

/// Returns the statements that follow the expression statement \p Current: the
/// next one, and any further ones from the body of the same macro. The search
/// continues past the end of a block or a branch, but not past that of a loop.
llvm::ArrayRef<clang::Stmt *> nextStatements(const clang::Stmt &Current,
                                             const FunctionBody &Body);

/// Returns the parts of \p Statements that are evaluated whenever they run, in
/// the order of evaluation.
std::vector<const clang::Stmt *>
alwaysEvaluated(llvm::ArrayRef<clang::Stmt *> Statements,
                const clang::ASTContext &AST);

/// Returns the assignment that always gives \p Parameter a new value, if there
/// is one. What comes after it cannot see the argument.
const clang::BinaryOperator *overwriteOf(const clang::ParmVarDecl &Parameter,
                                         const FunctionBody &Body);

} // namespace cutidy
