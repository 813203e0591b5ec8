// The lines that the command line prints to standard error at the end of a run.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Prints an error for each unit that gave no result.
void printFailures(const RunResult &Run, llvm::raw_ostream &Out);

/// Prints what was found, what was and was not analysed, and what to do next.
/// \p SuggestFix is false if the user has asked for the fixes already.
void printSummary(const RunResult &Run, bool SuggestFix,
                  llvm::raw_ostream &Out);

} // namespace cutidy
