// Finds the stretches in which an object has released what a member holds, and
// has yet to give the member a new value.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"

namespace cutidy {

std::vector<ConstrainedRegion> rebuildsIn(const FunctionBody &Body);

} // namespace cutidy
