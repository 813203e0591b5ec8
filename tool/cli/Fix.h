// Implements --fix and --diff.
#pragma once

#include "tool/baseline/KnownFindings.h"
#include "tool/cli/CommandLine.h"

namespace cutidy {

/// Prints the fixes of \p Run as a patch.
llvm::Error showFixes(const CommandLine &Args, Engine &Eng, RunResult &Run);

/// Applies the fixes of \p Run, and replaces \p Run with the result for the
/// fixed project. An error names the files that could not be written.
llvm::Error applyFixes(Engine &Eng, KnownFindings &Known, RunResult &Run);

} // namespace cutidy
