// Recognises the calls that release something, and those among them that fail
// in every run. A check there would stop a program that works.
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

bool isRelease(const StatusCall &Call, const UnitContext &Unit);

/// Returns why \p Call is a release that is bound to fail, or "".
llvm::StringRef whyReleaseFails(const StatusCall &Call,
                                const FunctionBody &Body);

} // namespace cutidy
