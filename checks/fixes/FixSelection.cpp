#include "checks/fixes/FixSelection.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cutidy {

/// Marks \p Candidate as fatal unless all its handlers are known to return.
/// Returns false if it turns out not to be a check at all.
static bool
resolveHandlers(Fix &Candidate,
                llvm::function_ref<Termination(const Symbol &)> TerminationOf) {
  bool SomeHandlerStops = false;
  for (const Symbol &Handler : Candidate.Handlers) {
    Termination End = TerminationOf(Handler);
    // A handler that never returns does not count, as it would stop the program
    // on a success too.
    SomeHandlerStops |= End == Termination::MayStop;
    Candidate.IsFatal |= End != Termination::Returns;
  }
  return SomeHandlerStops || !Candidate.NeedsStoppingHandler;
}

void chooseFixes(
    Finding &Solved, FixMode Mode,
    llvm::function_ref<Termination(const Symbol &)> TerminationOf) {
  FixCandidates &Fixes = Solved.Fixes;
  if (Fixes.Candidates.empty())
    return;
  bool MustBeNonFatal = Fixes.MustBeNonFatal || Solved.MayReadStaleError ||
                        Mode == FixMode::Report;
  // Candidates with equal keys stay in the order in which the unit ranked them.
  std::multimap<std::pair<CheckSource, bool>, Fix> Ranked;
  for (Fix &Candidate : Fixes.Candidates)
    if (resolveHandlers(Candidate, TerminationOf) &&
        !(MustBeNonFatal && Candidate.IsFatal))
      Ranked.emplace(std::pair(Candidate.Source, !Candidate.IsFatal),
                     std::move(Candidate));
  Fixes.Candidates.clear();
  for (Fix &Candidate : llvm::make_second_range(Ranked))
    Fixes.Candidates.push_back(std::move(Candidate));
  if (Fixes.Candidates.empty())
    Fixes.WhyNone = MustBeNonFatal ? "no check in reach lets the program go on"
                                   : "no check in reach fits here";
}

void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy) {
  if (Kept.Candidates.empty())
    return;
  std::vector<Fix> Shared;
  for (Fix &Candidate : Kept.Candidates) {
    auto Match = llvm::find_if(Copy.Candidates, [&](const Fix &Other) {
      return Other.Edits == Candidate.Edits;
    });
    if (Match == Copy.Candidates.end())
      continue;
    Candidate.IsFatal |= Match->IsFatal;
    Candidate.NeedsRuntimeHeader |= Match->NeedsRuntimeHeader;
    if (Candidate.NeedsHeader.empty())
      Candidate.NeedsHeader = Match->NeedsHeader;
    Shared.push_back(std::move(Candidate));
  }
  Kept.Candidates = std::move(Shared);
  if (Kept.Candidates.empty())
    Kept.WhyNone = Copy.Candidates.empty()
                       ? Copy.WhyNone
                       : "no one check fits every unit and instantiation";
}

} // namespace cutidy
