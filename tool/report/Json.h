#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Our own format, which docs/reports.md defines. A release may add members;
/// any other change raises its version.
void printJson(const RunResult &Run, bool WithStatistics,
               llvm::raw_ostream &Out);

} // namespace cutidy
