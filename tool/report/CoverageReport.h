// The summary's account of what was seen and what was not.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printCoverage(const RunResult &Run, llvm::raw_ostream &Out);

void printUnknownOptions(const TranslationUnit &Input, llvm::raw_ostream &Out);

/// For --verbose: each unit's compiler errors and unknown options.
void printParseDetails(const RunResult &Run, llvm::raw_ostream &Out);

} // namespace cutidy
