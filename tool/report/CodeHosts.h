// The formats that put findings into a pull or merge request.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Workflow commands for GitHub Actions, one a line.
void printGitHub(const RunResult &Run, llvm::StringRef Top,
                 llvm::raw_ostream &Out);

/// A Code Quality report.
void printGitLab(const RunResult &Run, llvm::StringRef Top,
                 llvm::raw_ostream &Out);

} // namespace cutidy
