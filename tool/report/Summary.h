#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// One line for each unit that gave no result.
void printFailures(const RunResult &Run, llvm::raw_ostream &Out);

/// What was found, seen and not seen, and what to do next. \p SuggestFix is
/// false if the user has asked for the fixes already.
void printSummary(const RunResult &Run, bool SuggestFix,
                  llvm::raw_ostream &Out);

} // namespace cutidy
