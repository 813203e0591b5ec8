// Finds code that a parse error has damaged. Such code may have been an error
// check, so the analysis must not conclude that a check is missing there.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Whether \p S calls something undeclared, or declares something invalid and
/// so may have lost its initializer.
bool isUnresolved(const clang::Stmt &S, const clang::ASTContext &AST);

/// Returns the location of the last error in \p Body at which Clang dropped a
/// whole statement, or an invalid location if there is none.
clang::SourceLocation lastDroppedStatement(const FunctionBody &Body);

} // namespace cutidy
