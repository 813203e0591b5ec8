// Which sets of headers are worth precompiling for some units.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// Sorted names of standard and toolkit headers.
using HeaderList = std::vector<std::string>;

/// What a precompiled header for the unit may hold.
HeaderList precompilableIn(const DependencyScan &Unit,
                           const CompileCommand &Command);

/// Roughly the milliseconds that parsing takes, nvcc's prelude included.
unsigned parseCost(const HeaderList &Headers, bool HasPrelude);

/// Whether a unit may get this header without including it. The toolkit's C
/// headers declare statuses, and some of them exclude each other.
bool mayBeSpare(llvm::StringRef Name);

/// The milliseconds that a unit saves; 0 if the headers do not suit it.
unsigned timeSaved(const HeaderList &PrecompiledHeader,
                   const HeaderList &Wanted, bool HasPrelude);

/// \p Wanted has a list for each unit. \p Have
/// are precompiled already. Returns what to add to them.
std::vector<HeaderList> chooseHeaders(llvm::ArrayRef<HeaderList> Wanted,
                                      llvm::ArrayRef<HeaderList> Have,
                                      bool HasPrelude);

} // namespace cutidy
