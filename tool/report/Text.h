// The default report format, which looks like a compiler's diagnostics.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Prints the findings as a compiler would, with the source lines as they are
/// on disk now, and in colour if \p Out has that enabled.
void printText(const RunResult &Run, llvm::raw_ostream &Out);

} // namespace cutidy
