// Tells the user of what a run has guessed, and of GPU code that it has passed
// over although no error or #if hides it.
#pragma once

#include "tool/engine/RunResult.h"
#include "tool/project/Plan.h"

namespace cutidy {

/// Adds to Run.Remarks.
void remarkOnPlan(const Plan &RunPlan,
                  llvm::function_ref<bool(llvm::StringRef)> IsExcluded,
                  DependencyScanner &Scanner, RunResult &Run);

} // namespace cutidy
