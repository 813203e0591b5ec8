// Tells which of today's findings are those of an earlier revision.
#pragma once

#include "tool/baseline/Changes.h"
#include "tool/engine/RunResult.h"
#include "llvm/ADT/BitVector.h"

namespace cutidy {

/// Pairs each finding of \p Earlier with at most one of \p Run, following moved
/// and renamed files and functions. Marks those of \p Run that have a partner.
llvm::BitVector pairFindings(const RunResult &Earlier, const RunResult &Run,
                             const Changes &Since);

} // namespace cutidy
