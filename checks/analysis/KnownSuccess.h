// Tells that a status variable must be success at some place, because an
// earlier check of it would have stopped the program or left the function.
#pragma once

#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/UnitAnalysis.h"

namespace cutidy {

/// Returns the code that shows \p Variable to be success at \p Place, or null.
/// \p Branches are those of \p Body.
const clang::Stmt *proofOfSuccess(const clang::VarDecl &Variable,
                                  const clang::Stmt &Place,
                                  llvm::ArrayRef<FailureBranch> Branches,
                                  const FunctionBody &Body,
                                  const UnitAnalysis &Analysis);

} // namespace cutidy
