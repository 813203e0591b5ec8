// Chooses among the candidate fixes of a finding once the solver has run. Only
// then is it known whether a fix may be fatal, and what the error handlers of
// other units do.
#pragma once

#include "checks/model/Finding.h"
#include "checks/solver/Solver.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

enum class FixMode : uint8_t {
  /// Prefers checks that stop on a failure, wherever that is safe.
  Check,
  /// Uses only checks that let the program go on.
  Report,
};

/// Drops the candidates that do not suit \p Solved, and sorts the rest with the
/// best first. \p TerminationOf is asked about FixCandidates::Handlers.
void chooseFixes(Finding &Solved, FixMode Mode,
                 llvm::function_ref<Termination(const Symbol &)> TerminationOf);

/// Keeps the candidates of \p Kept that \p Copy has too. \p Copy belongs to the
/// same finding in another unit or instantiation. Both must have been through
/// chooseFixes.
void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy);

} // namespace cutidy
