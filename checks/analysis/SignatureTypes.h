// A unit that calls a function, or takes its address, has to know the classes
// and enums in its signature. That narrows the search for such units.
#pragma once

#include "checks/analysis/UnitContext.h"

namespace cutidy {

/// Returns the name of one of the project's classes or enums in \p Signature,
/// or "". It is the one declared last, which the fewest units are likely to
/// know.
std::string projectTypeIn(const clang::FunctionType &Signature,
                          const UnitContext &Unit);

/// Whether \p Signature has a type of a GPU library, such as a stream.
bool hasGpuType(const clang::FunctionType &Signature, const UnitContext &Unit);

} // namespace cutidy
