// cutidy's own JSON report format, which docs/reports.md defines. A release may
// add members, but any other change must raise the format's version.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printJson(const RunResult &Run, bool WithStatistics,
               llvm::raw_ostream &Out);

} // namespace cutidy
