#include "tool/engine/CrossTUDriver.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <tuple>

namespace cutidy {

void CrossTUDriver::analyse(llvm::ArrayRef<Job> Jobs, bool AreRequested) {
  if (Jobs.empty())
    return;
  Solved.reset();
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

const Solver &CrossTUDriver::solved() {
  if (Solved)
    return *Solved;
  llvm::sort(Run.Failures);
  Run.Failures.erase(llvm::unique(Run.Failures), Run.Failures.end());
  llvm::stable_sort(Run.Units,
                    [](const AnalysedUnit &A, const AnalysedUnit &B) {
                      return std::tie(A.Input->File, A.Input->Arguments) <
                             std::tie(B.Input->File, B.Input->Arguments);
                    });
  AmongFailed.emplace(Workers.scanner(), Failed);
  return Solved.emplace(
      llvm::map_to_vector(
          Run.Units, [](const AnalysedUnit &Done) { return &Done.Result; }),
      [this](const CrossTUQuery &Asked) {
        return AmongFailed->mayAnswer(Asked);
      });
}

std::vector<CrossTUQuery> CrossTUDriver::openQueries(bool WillFix) {
  const Solver &Current = solved();
  llvm::DenseSet<const Finding *> Asked;
  for (const AnalysedUnit &Done : Run.Units)
    if (Done.IsRequested)
      Asked.insert_range(llvm::make_pointer_range(Done.Result.Findings));
  return Current.queries(
      [&](const Finding &Found) { return Asked.contains(&Found); }, WillFix);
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
