// Finds the functions that run without a call in the unit, and what a fix in
// them must not do.
#pragma once

#include "checks/analysis/CallTargets.h"
#include "checks/analysis/UnitAnalysis.h"
#include "checks/model/FunctionFacts.h"

namespace cutidy {

/// Returns the functions that the unit has a library or the language call: its
/// deleters, its handlers, and the destructors of its static objects.
std::vector<std::pair<CallTarget, ConstraintSet>>
callbacksOf(const UnitAnalysis &Analysis);

} // namespace cutidy
