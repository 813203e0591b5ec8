// The last step of a run, which merges the findings of all units and
// configurations into one list. The clang-tidy plugin uses it too.
#pragma once

#include "checks/fixes/ProjectChecks.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/SolvedConfiguration.h"
#include "tool/project/config/ConfigTree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cutidy {

/// Describes \p Units for a FixSelector.
std::vector<ProjectUnit>
projectUnitsOf(llvm::ArrayRef<const AnalysedUnit *> Units,
               llvm::StringRef Root);

/// Returns the findings that the solver keeps, \p IsInScope accepts and
/// \p Config does not filter out. They are sorted by location, have no
/// duplicates, and have their fixes chosen.
llvm::Expected<std::vector<Finding>> collectFindings(
    llvm::ArrayRef<SolvedConfiguration> Configurations, ConfigTree &Config,
    llvm::function_ref<bool(const Finding &, const AnalysedUnit &)> IsInScope);

} // namespace cutidy
