// Which sets of headers are worth precompiling for some units.
#pragma once

#include "tool/engine/survey/Survey.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// Sorted names of standard and toolkit headers.
using HeaderList = std::vector<std::string>;

/// What a precompiled header for the unit may hold.
HeaderList hoistableIn(const UnitSurvey &Unit);

/// Thrust, CUB, libcu++ or cooperative groups: the toolkit's templates.
bool isCccl(llvm::StringRef Name);

/// Roughly the milliseconds that parsing takes, nvcc's prelude included.
unsigned parseCost(const HeaderList &Headers, bool IsCuda);

/// \p Wanted has a list for each unit, which can use any subset of it. \p Have
/// are precompiled already. Returns what to add to them.
std::vector<HeaderList> chooseHeaders(llvm::ArrayRef<HeaderList> Wanted,
                                      llvm::ArrayRef<HeaderList> Have,
                                      bool IsCuda);

} // namespace cutidy
