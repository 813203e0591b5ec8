// The part of the summary that says which launches and GPU calls were analysed,
// which were not, and why.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printCoverage(const RunResult &Run, llvm::raw_ostream &Out);

void printUnknownOptions(const TranslationUnit &Input, llvm::raw_ostream &Out);

/// Prints the compiler errors and unknown options of each requested unit, for
/// --verbose.
void printParseDetails(const RunResult &Run, llvm::raw_ostream &Out);

} // namespace cutidy
