// --fix and --diff.
#pragma once

#include "tool/baseline/KnownFindings.h"
#include "tool/cli/CommandLine.h"

namespace cutidy {

/// Prints the fixes of \p Run as a patch.
llvm::Error showFixes(const CommandLine &Given, Engine &Project,
                      RunResult &Run);

/// Writes them, and makes \p Run the outcome of the fixed project. An error
/// names the files that could not be written.
llvm::Error applyFixes(Engine &Project, KnownFindings &Known, RunResult &Run);

} // namespace cutidy
