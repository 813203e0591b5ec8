// Writes the outcome of a run where, and how, the options ask.
#pragma once

#include "tool/cli/CommandLine.h"
#include "tool/engine/RunResult.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// With --write-baseline, moves the findings of \p Run into that file.
llvm::Error writeBaseline(const CommandLine &Given, RunResult &Run);

llvm::Error writeReport(const CommandLine &Given, RunResult &Run);

} // namespace cutidy
