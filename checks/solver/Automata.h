// The questions that the solver asks about paths.
#pragma once

#include "checks/solver/PathSummaries.h"

namespace cutidy {

/// Accepts nothing: tells the paths that return from those that stop.
PathAutomaton endingRule();

/// The same without the paths on which a status has failed.
PathAutomaton successRule();

/// From a Raise: the error is never used. The path turns where it is erased.
PathAutomaton lostErrorRule(ErrorChannel On);

/// From a launch: other GPU work comes before the check.
PathAutomaton lateCheckRule();

/// From a Tolerate: the failure is still there when a launch, at which the path
/// turns, is checked. \p Ends has the endingRule.
PathAutomaton staleErrorRule(const PathSummaries &Ends);

} // namespace cutidy
