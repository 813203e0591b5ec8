// Summarises how much of a unit was analysed, as plain data that outlives the
// parse.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/Coverage.h"

namespace cutidy {

/// Returns the unit's errors, and whether each of its sites was seen, missed or
/// inactive.
UnitCoverage coverageOf(const UnitContext &Unit);

} // namespace cutidy
