// Chooses the macros that turn on GPU code which a command leaves inactive.
#pragma once

#include "tool/scan/GuardedCode.h"

namespace cutidy {

/// The most configurations that --all-branches adds.
constexpr size_t MaxBranchConfigurations = 8;

/// Whether a unit shows no GPU site of its own, so that a guess is due.
bool hidesItsSites(const GuardedCode &Code, llvm::StringRef MainFile);

/// Returns the fewest macros that reveal the most sites.
MacroChoice guessMacros(const GuardedCode &Code);

/// Extends \p Choice by the macros that include the header of a library which
/// the active code calls. The code cannot compile without them. A unit that
/// \p HasRuntime needs no include for the runtime.
MacroChoice withNeededHeaders(const GuardedCode &Code, MacroChoice Choice,
                              bool HasRuntime);

/// Extends \p Choice by a macro such as USE_GPU, under which a header includes
/// the runtime of \p Gpu. A file with GPU code is only built with that switch
/// on, and the project's checks are often declared under it.
MacroChoice withGpuSwitch(const GuardedCode &Code, MacroChoice Choice,
                          const Platform &Gpu);

/// Extends \p Choice by the macros under which the project defines a check that
/// the active code uses. The code cannot compile without them.
MacroChoice withNeededChecks(const GuardedCode &Code, MacroChoice Choice);

/// Returns a few sets of macros under which, between them, the branches with
/// sites are active that are active in none of \p Units.
std::vector<MacroChoice>
coverInactiveBranches(llvm::ArrayRef<GuardedCode> Units);

} // namespace cutidy
