// One run: analyses the units asked for, then those that can answer what the
// solver still wants to know.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/CrossTUSearch.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/SolvedConfiguration.h"
#include "tool/engine/UnitScheduler.h"
#include <optional>

namespace cutidy {

class CrossTUDriver {
public:
  /// The units and failures go into \p Run.
  CrossTUDriver(UnitScheduler &Workers, const Overlay &Unsaved, RunResult &Run)
      : Workers(Workers), Unsaved(Unsaved), Run(Run) {}

  void analyse(llvm::ArrayRef<Job> Jobs, bool AreRequested);
  /// Analyses as few of \p Candidates as settle the asked units' findings.
  void analyseCandidates(std::vector<Job> Candidates, bool WillFix);
  /// Sorts the outcome's units and failures. Good until either changes.
  llvm::ArrayRef<SolvedConfiguration> solved();

private:
  std::vector<CrossTUQuery> openQueries(bool WillFix);

  UnitScheduler &Workers;
  const Overlay &Unsaved;
  RunResult &Run;
  std::vector<Job> Failed;
  std::optional<CrossTUSearch> AmongFailed;
  std::vector<SolvedConfiguration> Solved;
};

} // namespace cutidy
