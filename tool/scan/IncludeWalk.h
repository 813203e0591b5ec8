// Implements the traversal of includes for DependencyScanner. Other code should
// call the scanner instead.
#pragma once

#include "tool/scan/DependencyScanner.h"

namespace cutidy {

/// Follows every #include of a unit, in all branches. \p Guesser may be null.
DependencyScan walkIncludes(const ScanInput &Input, DependencyScanner &Scanner,
                            FolderGuesser *Guesser);

} // namespace cutidy
