#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// GitHub refuses a run with more.
inline constexpr size_t MaxSarifResults = 25000;

/// SARIF 2.1.0, with paths from \p Base. Findings beyond the limit
/// are left out; the caller says so in the run's remarks.
void printSarif(const RunResult &Run, llvm::StringRef Base,
                llvm::raw_ostream &Out);

} // namespace cutidy
