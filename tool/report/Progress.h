// Shows the progress of a run on standard error.
#pragma once

#include "tool/support/ProgressObserver.h"

namespace cutidy {

/// If \p IsVerbose, the observer prints every step. Otherwise it keeps one line
/// up to date, on a terminal only, and erases it at the end.
ProgressObserver progressReporter(bool IsVerbose);

} // namespace cutidy
