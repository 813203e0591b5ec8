// The report formats that show findings in a GitHub pull request or a GitLab
// merge request. Paths are printed relative to Base, which should be the top of
// the checkout.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Prints workflow commands for GitHub Actions, one on each line.
void printGitHub(const RunResult &Run, llvm::StringRef Base,
                 llvm::raw_ostream &Out);

/// Prints a GitLab Code Quality report.
void printGitLab(const RunResult &Run, llvm::StringRef Base,
                 llvm::raw_ostream &Out);

} // namespace cutidy
