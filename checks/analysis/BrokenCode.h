// Where a parse error hides code that could be a check.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// A call to something unknown, or a declaration that lost its initializer.
bool isUnresolved(const clang::Stmt &S, const clang::ASTContext &AST);

/// The last error in \p Body at which Clang dropped a whole statement; invalid
/// if there is none.
clang::SourceLocation lastDroppedStatement(const FunctionBody &Body);

} // namespace cutidy
