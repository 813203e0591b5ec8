// Finds the name to offer in a "did you mean" message.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <limits>

namespace cutidy {

/// Returns the Name of the row of \p Table that is closest to \p Typed.
template <typename Rows>
llvm::StringRef nearestName(llvm::StringRef Typed, const Rows &Table) {
  llvm::StringRef Nearest;
  unsigned MinDistance = std::numeric_limits<unsigned>::max();
  for (const auto &Row : Table) {
    llvm::StringRef Name = Row.Name;
    // Leaving off a name's beginning or end counts as a single edit.
    unsigned Distance = Typed.size() > 3 && Name.contains_insensitive(Typed)
                            ? 1
                            : Typed.edit_distance_insensitive(Name);
    if (Distance < MinDistance) {
      MinDistance = Distance;
      Nearest = Name;
    }
  }
  return Nearest;
}

} // namespace cutidy
