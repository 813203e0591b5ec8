// Builds Clang's CFG of a function, also for template patterns and for code
// with errors, which CFG::buildCFG does not always accept.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "clang/Analysis/CFG.h"
#include <memory>

namespace cutidy {

/// Returns the CFG of \p Body, with an element for every expression and, except
/// in a template pattern, every implicit destructor. Returns null if Clang
/// cannot build it.
std::unique_ptr<clang::CFG> buildControlFlow(const FunctionBody &Body);

} // namespace cutidy
