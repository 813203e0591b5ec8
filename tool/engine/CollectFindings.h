#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/SolvedConfiguration.h"
#include "tool/project/config/ConfigTree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cutidy {

/// The findings that stand, are in scope and that the configuration admits:
/// sorted by place, each once, with their fixes chosen.
llvm::Expected<std::vector<Finding>> collectFindings(
    llvm::ArrayRef<SolvedConfiguration> Configurations, ConfigTree &Config,
    llvm::function_ref<bool(const Finding &, const AnalysedUnit &)> IsInScope);

} // namespace cutidy
