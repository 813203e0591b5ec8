// Recognises assertions such as `ENFORCE_EQ(status, cudaSuccess)`, which have a
// function compare the two values and throw if its result says so. No branch
// of theirs is a plain test of the status.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Whether the status of \p Call goes straight into such an assertion.
bool isComparedOrThrown(const StatusCall &Call, const FunctionBody &Body);

} // namespace cutidy
