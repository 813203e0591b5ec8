#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/Coverage.h"

namespace cutidy {

/// The unit's errors and sites, as plain data.
UnitCoverage coverageOf(const UnitContext &Unit);

} // namespace cutidy
