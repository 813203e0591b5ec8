// Which sets of headers are worth precompiling for some units.
#pragma once

#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// Sorted names of standard and toolkit headers.
using HeaderList = std::vector<std::string>;

/// What a precompiled header for the unit may hold.
HeaderList precompilableIn(const DependencyScan &Unit);

/// Roughly the milliseconds that parsing takes, nvcc's prelude included.
unsigned parseCost(const HeaderList &Headers, bool IsCuda);

/// Whether a unit may get this header without including it. The toolkit's C
/// headers declare statuses, and some of them exclude each other.
bool mayBeSpare(llvm::StringRef Name);

/// The milliseconds that a unit saves; 0 if the headers do not suit it.
unsigned timeSaved(const HeaderList &PrecompiledHeader,
                   const HeaderList &Wanted, bool IsCuda);

/// \p Wanted has a list for each unit. \p Have
/// are precompiled already. Returns what to add to them.
std::vector<HeaderList> chooseHeaders(llvm::ArrayRef<HeaderList> Wanted,
                                      llvm::ArrayRef<HeaderList> Have,
                                      bool IsCuda);

} // namespace cutidy
