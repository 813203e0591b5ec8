// The summary's account of what was seen and what was not.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printCoverage(const Outcome &Run, llvm::raw_ostream &Out);

void printUnknownOptions(const Unit &Input, llvm::raw_ostream &Out);

/// For --verbose: each unit's compiler errors and unknown options.
void printParseDetails(const Outcome &Run, llvm::raw_ostream &Out);

} // namespace cutidy
