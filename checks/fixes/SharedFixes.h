// Reconciles the fixes of findings that share their text: the copies of one
// finding in several units, and the uses of one macro.
#pragma once

#include "checks/model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace cutidy {

/// Keeps the candidates of \p Kept that \p Copy has too. \p Copy belongs to the
/// same finding in another unit or instantiation. Both must have been through
/// the FixSelector.
void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy);

/// Keeps a fix in a macro's definition only if all uses have it, and none is
/// among the \p Sound ones. Each finding is left with fixes for one file.
void agreeOnMacroFixes(llvm::MutableArrayRef<Finding> Findings,
                       const std::set<Location> &Sound);

/// A use of a macro is one finding of each check, however many faults the macro
/// has. Joins those of the sorted \p Findings, with their fixes.
void joinFaultsOfOneUse(std::vector<Finding> &Findings);

} // namespace cutidy
