// Putting the edits of several fixes together.
#pragma once

#include "checks/model/Fix.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// Sorts \p Edits and makes one of those that touch. Insertions at one offset
/// keep their order, so give the edits of earlier findings first.
std::vector<Edit> joinEdits(std::vector<Edit> Edits);

/// \p Edits are sorted and do not overlap.
std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits);

} // namespace cutidy
