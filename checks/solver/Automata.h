// The questions that the solver asks about paths.
#pragma once

#include "checks/solver/PathSummaries.h"

namespace cutidy {

/// Accepts nothing: tells the paths that return from those that stop.
Rule endingRule();

/// The same without the paths on which a status has failed.
Rule successRule();

/// From a Raise: the error is never used. The path turns where it is erased.
Rule lostErrorRule(Channel On);

/// From a launch: other GPU work comes before the check.
Rule lateCheckRule();

/// From a Tolerate: the failure is still there when a launch, at which the path
/// turns, is checked. \p Ends has the endingRule.
Rule staleErrorRule(const Paths &Ends);

} // namespace cutidy
