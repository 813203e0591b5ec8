#include "tool/engine/CrossTUDriver.h"
#include "checks/fixes/FixSelector.h"
#include "tool/engine/CollectFindings.h"
#include <tuple>

namespace cutidy {

void CrossTUDriver::analyse(llvm::ArrayRef<Job> Jobs, bool AreRequested,
                            llvm::ArrayRef<Job> MayFollow) {
  if (Jobs.empty())
    return;
  Solved.clear();
  std::vector<JobResult> Results = Scheduler.run(Jobs, Unsaved, MayFollow);
  for (auto [UnitJob, Analysis] : llvm::zip(Jobs, Results)) {
    if (Analysis.Failure.empty()) {
      Analysis.Result.Role = roleOf(UnitJob, Scheduler.scanner());
      Run.Units.push_back({UnitJob.Input, UnitJob.Options,
                           std::move(Analysis.Result), AreRequested});
    } else {
      Run.Failures.push_back({UnitJob.Input->File, Analysis.Failure});
      FailedJobs.push_back(UnitJob);
    }
  }
}

llvm::ArrayRef<SolvedConfiguration> CrossTUDriver::solved() {
  if (!Solved.empty())
    return Solved;
  llvm::sort(Run.Failures);
  Run.Failures.erase(llvm::unique(Run.Failures), Run.Failures.end());
  llvm::stable_sort(Run.Units,
                    [](const AnalysedUnit &A, const AnalysedUnit &B) {
                      return std::tie(A.Input->File, A.Input->Configurations) <
                             std::tie(B.Input->File, B.Input->Configurations);
                    });
  FailedUnitSearch.emplace(Scheduler, FailedJobs);
  Solved = solveConfigurations(Run.Units, [this](const CrossTUQuery &Query) {
    return FailedUnitSearch->mayAnswer(Query);
  });
  return Solved;
}

std::vector<CrossTUQuery> CrossTUDriver::openQueries(QueryContext Context,
                                                     bool RefusesHeader) {
  std::vector<CrossTUQuery> Queries;
  for (const SolvedConfiguration &Configuration : solved()) {
    std::vector<const UnitResult *> Requested;
    for (const AnalysedUnit *Unit : Configuration.Units)
      if (Unit->IsRequested)
        Requested.push_back(&Unit->Result);
    std::optional<FixSelector> Selector;
    if (RefusesHeader) {
      Selector.emplace(*Configuration.ProgramSolver,
                       projectUnitsOf(Configuration.Units, Run.Root));
      Context.StaysUnfixed =
          std::bind_front(&FixSelector::onlyHeaderCanFix, &*Selector);
    }
    llvm::append_range(
        Queries, Configuration.ProgramSolver->queries(Requested, Context));
  }
  return Queries;
}

bool CrossTUDriver::needsOtherUnits(bool WillFix) {
  return llvm::any_of(openQueries({WillFix}), [](const CrossTUQuery &Query) {
    return Query.Among != CrossTUQuery::SkippedUnits;
  });
}

void CrossTUDriver::analyseCandidates(
    std::vector<Job> Candidates, bool WillFix,
    llvm::function_ref<bool()> RefusesHeader) {
  // Each round solves everything again. To keep a long chain of calls from
  // taking quadratic time, all remaining units are parsed after this many.
  constexpr unsigned MaxRounds = 12;
  // The candidates may have come with new configurations.
  if (llvm::any_of(Run.Units, [](const AnalysedUnit &Unit) {
        return !Unit.Input->Configurations.empty();
      }))
    Solved.clear();
  CrossTUSearch Search(Scheduler, std::move(Candidates), Run.Skipped);
  for (unsigned Round = 0; !Search.isExhausted(); ++Round) {
    QueryContext Context{WillFix, WillFix && 8 * Search.countGpuUnits() <=
                                                 Run.Units.size()};
    std::vector<Job> Jobs =
        Round < MaxRounds
            ? Search.takeAnswering(openQueries(Context, RefusesHeader()),
                                   Run.Units, Scheduler.observer())
            : Search.takeAll();
    if (Jobs.empty())
      return;
    analyse(Jobs, /*AreRequested=*/false, Search.remaining());
  }
}

} // namespace cutidy
