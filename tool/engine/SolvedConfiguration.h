// Links and solves each configuration of a project on its own.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/RunResult.h"
#include <memory>
#include <vector>

namespace cutidy {

struct SolvedConfiguration {
  std::vector<const AnalysedUnit *> Units;
  std::unique_ptr<Solver> Solved;
};

/// Returns a solver for each configuration that \p Units belong to, except for
/// those that have the same facts as an earlier one. \p Units must outlive the
/// result. Solver.h explains \p MayHaveLostCallers.
std::vector<SolvedConfiguration> solveConfigurations(
    llvm::ArrayRef<AnalysedUnit> Units,
    const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers = {});

} // namespace cutidy
