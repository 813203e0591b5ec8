// The SARIF 2.1.0 report format, which GitHub's code scanning reads.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// GitHub refuses a run with more results.
inline constexpr size_t MaxSarifResults = 25000;

/// Paths are relative to \p Base. Findings beyond MaxSarifResults are left out,
/// and the caller should say so in the run's remarks.
void printSarif(const RunResult &Run, llvm::StringRef Base,
                llvm::raw_ostream &Out);

} // namespace cutidy
