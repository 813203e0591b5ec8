// Finds the functions that run while an object is destroyed or the program
// exits. A fix must not add a fatal check to them.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// Returns a key that is the same for a template, its instantiations and all
/// their declarations.
clang::SourceLocation functionKeyOf(const clang::FunctionDecl &Function);

/// Returns the keys of the destructors, deleters and exit handlers, and of all
/// that they call in the unit.
llvm::DenseSet<clang::SourceLocation>
teardownFunctions(const UnitAnalysis &Analysis);

} // namespace cutidy
