// Chooses the sets of headers that are worth precompiling for a group of units,
// from a rough model of how long each header takes to parse.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// Sorted names of standard and toolkit headers.
using HeaderList = std::vector<std::string>;

/// Returns the unit's headers that may be precompiled.
HeaderList precompilableHeaders(const DependencyScan &Unit,
                                const CompileCommand &Command);

/// Estimates the milliseconds that parsing takes, nvcc's prelude included.
unsigned parseCost(const HeaderList &Headers, bool HasPrelude);

/// Whether a unit may be given this header although it does not include it.
/// That is false for the toolkit's C headers, which declare statuses, and some
/// of which exclude each other.
bool mayBeUnrequested(llvm::StringRef Name);

/// Estimates the milliseconds that a unit which includes \p Wanted saves if
/// \p Precompiled are precompiled. Returns 0 if those do not suit the unit.
unsigned timeSaved(const HeaderList &Precompiled, const HeaderList &Wanted,
                   bool HasPrelude);

/// Returns the lists that are worth precompiling in addition to \p Existing.
/// \p Wanted has one list for each unit.
std::vector<HeaderList> chooseHeaders(llvm::ArrayRef<HeaderList> Wanted,
                                      llvm::ArrayRef<HeaderList> Existing,
                                      bool HasPrelude);

} // namespace cutidy
