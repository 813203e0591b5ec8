#pragma once

#include "tool/engine/UnitScheduler.h"

namespace cutidy {

/// Tells standard error how a run is going: every step if \p IsVerbose, else
/// one line, on a terminal only, that is gone when the work is done.
ProgressObserver progressReporter(bool IsVerbose);

} // namespace cutidy
