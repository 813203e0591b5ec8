#pragma once

#include "llvm/ADT/StringRef.h"
#include <limits>

namespace cutidy {

/// The name of the row of \p Table that \p Typed is most likely a slip for.
template <typename Rows>
llvm::StringRef nearestName(llvm::StringRef Typed, const Rows &Table) {
  llvm::StringRef Nearest;
  unsigned Least = std::numeric_limits<unsigned>::max();
  for (const auto &Row : Table) {
    llvm::StringRef Name = Row.Name;
    // Leaving off a name's beginning or end is a single slip.
    unsigned Distance = Typed.size() > 3 && Name.contains_insensitive(Typed)
                            ? 1
                            : Typed.edit_distance_insensitive(Name);
    if (Distance < Least) {
      Least = Distance;
      Nearest = Name;
    }
  }
  return Nearest;
}

} // namespace cutidy
