// From the candidates that each unit proposed to the fix of a finding.
#pragma once

#include "checks/model/Finding.h"
#include "checks/solver/Solver.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

enum class FixMode : uint8_t {
  Check,
  /// Only checks that let the program go on.
  Report,
};

/// Keeps the candidates of one unit's solved finding that suit it, the best
/// first. \p TerminationOf answers for the symbols in FixCandidates::Handlers.
void chooseFixes(Finding &Solved, FixMode Mode,
                 llvm::function_ref<Termination(const Symbol &)> TerminationOf);

/// Keeps the candidates of \p Kept that also suit \p Copy: the same finding in
/// another unit or instantiation. Both have been through chooseFixes.
void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy);

} // namespace cutidy
