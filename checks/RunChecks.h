// The entry point of the checks, which each host calls once for a parsed unit.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/UnitResult.h"

namespace cutidy {

/// Runs the enabled checks on a parsed unit. Fills in all of the result but its
/// inputs, which only the host knows.
UnitResult runChecks(const UnitContext &Unit);

} // namespace cutidy
