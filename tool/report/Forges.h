// The formats that put findings into a pull or merge request. Their paths start
// at the top of the checkout, which may lie above the project's root.
#pragma once

#include "tool/engine/Outcome.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Workflow commands for GitHub Actions, one a line.
void printGitHub(const Outcome &Run, llvm::raw_ostream &Out);

/// A Code Quality report.
void printGitLab(const Outcome &Run, llvm::raw_ostream &Out);

} // namespace cutidy
