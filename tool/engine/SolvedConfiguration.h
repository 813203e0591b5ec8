// Runs the solver once for each build configuration of a project. A file that
// is compiled in several ways defines its functions several times, so its units
// cannot all be linked into one program.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/RunResult.h"
#include <functional>
#include <memory>
#include <vector>

namespace cutidy {

/// The units of one configuration, and the solver that has linked them.
struct SolvedConfiguration {
  std::vector<const AnalysedUnit *> Units;
  std::unique_ptr<Solver> ProgramSolver;
};

/// Returns a solver for each configuration that \p Units belong to, except for
/// those that have the same facts as an earlier one. \p Units must outlive the
/// result. Solver.h explains \p MayHaveLostCallers.
std::vector<SolvedConfiguration> solveConfigurations(
    llvm::ArrayRef<AnalysedUnit> Units,
    const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers = {});

} // namespace cutidy
