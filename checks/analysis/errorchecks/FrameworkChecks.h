// Offers the checks of checks/platform/Frameworks.h to the fixes. What it
// offers depends only on the project's own text, so a fix is the same with the
// framework's headers as without them.
#pragma once

#include "checks/analysis/errorchecks/ErrorCheckIndex.h"

namespace cutidy {

/// Returns the frameworks' checks that can be written in \p Context.
std::vector<ErrorCheck> frameworkChecksAt(const CheckContext &Context,
                                          const UnitContext &Unit);

} // namespace cutidy
