#include "tool/engine/CrossTUDriver.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <tuple>

namespace cutidy {

void CrossTUDriver::analyse(llvm::ArrayRef<Job> Jobs, bool AreRequested) {
  if (Jobs.empty())
    return;
  Solved.clear();
  std::vector<JobResult> Results = Workers.run(Jobs, Unsaved);
  for (auto [Next, Done] : llvm::zip(Jobs, Results)) {
    if (Done.Failure.empty()) {
      Run.Units.push_back({Next.Input, Next.Options, std::move(Done.Result),
                           AreRequested, Done.IsFromCache});
    } else {
      Run.Failures.push_back({Next.Input->File, Done.Failure});
      Failed.push_back(Next);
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
  AmongFailed.emplace(Workers.scanner(), Failed);
  Solved = solveConfigurations(Run.Units, [this](const CrossTUQuery &Query) {
    return AmongFailed->mayAnswer(Query);
  });
  return Solved;
}

std::vector<CrossTUQuery> CrossTUDriver::openQueries(bool WillFix) {
  std::vector<CrossTUQuery> Queries;
  for (const SolvedConfiguration &Own : solved()) {
    std::vector<const UnitResult *> Requested;
    for (const AnalysedUnit *Done : Own.Units)
      if (Done->IsRequested)
        Requested.push_back(&Done->Result);
    llvm::append_range(Queries, Own.Solved->queries(Requested, WillFix));
  }
  return Queries;
}

void CrossTUDriver::analyseCandidates(std::vector<Job> Candidates,
                                      bool WillFix) {
  // Each round solves everything again, which a long chain of calls must not
  // make quadratic.
  constexpr unsigned MaxRounds = 12;
  CrossTUSearch Rest(Workers.scanner(), std::move(Candidates));
  for (unsigned Round = 0; !Rest.isExhausted(); ++Round) {
    std::vector<Job> More =
        Round < MaxRounds ? Rest.takeAnswering(openQueries(WillFix), Run.Units,
                                               Workers.observer())
                          : Rest.takeAll();
    if (More.empty())
      return;
    analyse(More, /*AreRequested=*/false);
  }
}

} // namespace cutidy
