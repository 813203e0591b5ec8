// Runs the analysis across translation units. Call analyse() for the requested
// units, then analyseCandidates(), which parses further units for as long as
// the solver has queries that they may answer, and finally solved().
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
  /// The driver adds the analysed units and the failures to \p Run.
  CrossTUDriver(UnitScheduler &Scheduler, const Overlay &Unsaved,
                RunResult &Run)
      : Scheduler(Scheduler), Unsaved(Unsaved), Run(Run) {}

  /// \p MayFollow is as for UnitScheduler::run().
  void analyse(llvm::ArrayRef<Job> Jobs, bool AreRequested,
               llvm::ArrayRef<Job> MayFollow = {});
  /// Analyses those of \p Candidates that could change the findings of the
  /// requested units. \p RefusesHeader is as in RunOptions.
  void analyseCandidates(std::vector<Job> Candidates, bool WillFix,
                         llvm::function_ref<bool()> RefusesHeader);
  /// Whether any other unit could change the findings of the requested ones.
  bool needsOtherUnits(bool WillFix);

  /// Sorts the run's units and failures, and solves each configuration. The
  /// result is valid until more units are analysed.
  llvm::ArrayRef<SolvedConfiguration> solved();

private:
  std::vector<CrossTUQuery> openQueries(QueryContext Context,
                                        bool RefusesHeader = false);

  UnitScheduler &Scheduler;
  const Overlay &Unsaved;
  RunResult &Run;
  std::vector<Job> FailedJobs;
  /// Tells the solver whether a unit that failed may call a function.
  std::optional<CrossTUSearch> FailedUnitSearch;
  std::vector<SolvedConfiguration> Solved;
};

} // namespace cutidy
