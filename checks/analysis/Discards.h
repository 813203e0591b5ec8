// When dropping a status loses nothing.
#pragma once

#include "checks/analysis/flow/FactsBuilder.h"

namespace cutidy {

/// Whether the callee takes a status and has no other to return: a pass-through
/// checker, an atomic's `operator=`.
bool handsStatusBack(const StatusCall &Call, const UnitContext &Unit);

/// Whether a failure goes unnoticed if nothing reads the result of \p Call, and
/// no other check speaks for that. Where it depends on what the next statement
/// calls, this is added to \p Claimed.
bool isLostWhenDropped(const StatusCall &Call, const FunctionBody &Body,
                       FactsBuilder &Facts, Claim &Claimed);

} // namespace cutidy
