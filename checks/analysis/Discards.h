// Decides whether it matters that nothing reads the status of a call. The
// checks that report unused statuses share these exemptions.
#pragma once

#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/flow/FactsBuilder.h"

namespace cutidy {

/// Whether the callee takes a status and produces no new one to return, like a
/// pass-through checker or the `operator=` of an atomic.
bool passesStatusThrough(const StatusCall &Call, const UnitContext &Unit);

/// Whether \p Call drops the runtime status of one of the project's functions,
/// and the next statement reads the last error, which may be the same failure.
bool mayBeCheckedNext(const StatusCall &Call, const FunctionBody &Body,
                      FactsBuilder &Facts);

/// Returns the name from a missing header that follows the discarded \p Call,
/// or the run of calls that it is part of, and may check the last error.
std::optional<UnresolvedCheck> unresolvedCheckOf(const StatusCall &Call,
                                                 const FunctionBody &Body);

/// Whether a failure goes unnoticed if nothing reads the result of \p Call.
/// Returns false for calls that another check reports, such as those in an
/// assert. If the answer depends on the functions that the next statement
/// calls, that condition is added to \p FindingClaim.
bool isLostWhenDropped(const StatusCall &Call, const FunctionBody &Body,
                       FactsBuilder &Facts, Claim &FindingClaim);

} // namespace cutidy
