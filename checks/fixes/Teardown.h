// The functions that run while an object or the program is taken down.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// The same for a template, its instantiations and all their declarations.
clang::SourceLocation identityOf(const clang::FunctionDecl &Function);

/// Destructors, deleters and exit handlers, and all that they call in the unit;
/// each by its identityOf.
llvm::DenseSet<clang::SourceLocation>
teardownFunctions(const UnitAnalysis &Analysis);

} // namespace cutidy
