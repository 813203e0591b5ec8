// Writes the result of a run to the file and in the format that the command
// line asks for.
#pragma once

#include "tool/cli/CommandLine.h"
#include "tool/engine/RunResult.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// With --write-baseline, moves the findings of \p Run into that file.
llvm::Error writeBaseline(const CommandLine &Args, RunResult &Run);

llvm::Error writeReport(const CommandLine &Args, RunResult &Run);

} // namespace cutidy
