// The fixes that use the macros of cutidy/check.h.
#pragma once

#include "checks/fixes/FixRequest.h"

namespace cutidy {

/// Returns a fix for each macro that can be written, the most preferred first.
/// \p MayReturn says whether the function could return the failed status.
std::vector<Fix> runtimeFixes(const FixRequest &Request, bool MayReturn,
                              bool NeedsInclude);

} // namespace cutidy
