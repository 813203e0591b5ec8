// Finds the statements around a launch that one check of the last error can
// serve, as that error stays until it is read.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"

namespace cutidy {

/// A run of statements in one block.
struct LaunchGroup {
  EditSite First, Last;
  bool HasOtherLaunches = false;
};

/// Returns the outermost statement around the launch at \p At that does nothing
/// but launch, such as a loop with an `if` and an `else`.
std::optional<LaunchGroup> groupAround(const EditSite &At,
                                       const UnitAnalysis &Analysis);

/// Returns the `if` around the launch at \p At, if each of its several branches
/// is one launch without braces.
std::optional<LaunchGroup> choiceAround(const EditSite &At);

/// Returns the `switch` that is left right after the launch at \p At, if it has
/// many launches and no GPU call.
std::optional<LaunchGroup> switchAround(const EditSite &At);

/// Returns the launch at \p At with those that directly follow it.
std::optional<LaunchGroup> runFrom(const EditSite &At);

/// Returns the statements from the first that has a launch to \p Last, which is
/// in the function's own block. None of them may read the last error.
std::optional<LaunchGroup> groupUpTo(const clang::Stmt &Last,
                                     const FunctionBody &Body,
                                     const UnitAnalysis &Analysis);

} // namespace cutidy
