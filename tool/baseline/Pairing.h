// Matches the current findings with those of an earlier revision, so that a
// finding whose code has only moved does not count as new.
#pragma once

#include "tool/baseline/Changes.h"
#include "tool/engine/RunResult.h"
#include "llvm/ADT/BitVector.h"

namespace cutidy {

/// Pairs each finding of \p Earlier with at most one of \p Run, following moved
/// and renamed files and functions. Returns a bit for each finding of \p Run,
/// which is set if it was paired.
llvm::BitVector pairFindings(const RunResult &Earlier, const RunResult &Run,
                             const Changes &Since);

} // namespace cutidy
