#include "checks/fixes/FixSelection.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cutidy {

/// Returns false if \p Candidate turns out to be no check.
static bool
askHandlers(Fix &Candidate,
            llvm::function_ref<Termination(const Symbol &)> TerminationOf) {
  bool OneStops = false;
  for (const Symbol &Handler : Candidate.Handlers) {
    Termination End = TerminationOf(Handler);
    // One that never returns would stop the program on a success too.
    OneStops |= End == Termination::MayStop;
    Candidate.IsFatal |= End != Termination::Returns;
  }
  return OneStops || !Candidate.NeedsStoppingHandler;
}

void chooseFixes(
    Finding &Solved, FixMode Mode,
    llvm::function_ref<Termination(const Symbol &)> TerminationOf) {
  FixCandidates &Options = Solved.Fixes;
  if (Options.Candidates.empty())
    return;
  bool MustBeNonFatal = Options.MustBeNonFatal || Solved.MayReadStaleError ||
                        Mode == FixMode::Report;
  // Equals stay in the order in which the unit ranked them.
  std::multimap<std::pair<CheckSource, bool>, Fix> Suited;
  for (Fix &Candidate : Options.Candidates)
    if (askHandlers(Candidate, TerminationOf) &&
        !(MustBeNonFatal && Candidate.IsFatal))
      Suited.emplace(std::pair(Candidate.Source, !Candidate.IsFatal),
                     std::move(Candidate));
  Options.Candidates.clear();
  for (Fix &Candidate : llvm::make_second_range(Suited))
    Options.Candidates.push_back(std::move(Candidate));
  if (Options.Candidates.empty())
    Options.WhyNone = MustBeNonFatal
                          ? "no check in reach lets the program go on"
                          : "no check in reach fits here";
}

void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy) {
  if (Kept.Candidates.empty())
    return;
  std::vector<Fix> Shared;
  for (Fix &Mine : Kept.Candidates) {
    auto Theirs = llvm::find_if(Copy.Candidates, [&](const Fix &Other) {
      return Other.Edits == Mine.Edits;
    });
    if (Theirs == Copy.Candidates.end())
      continue;
    Mine.IsFatal |= Theirs->IsFatal;
    Mine.NeedsRuntimeHeader |= Theirs->NeedsRuntimeHeader;
    if (Mine.NeedsHeader.empty())
      Mine.NeedsHeader = Theirs->NeedsHeader;
    Shared.push_back(std::move(Mine));
  }
  Kept.Candidates = std::move(Shared);
  if (Kept.Candidates.empty())
    Kept.WhyNone = Copy.Candidates.empty()
                       ? Copy.WhyNone
                       : "no one check fits every unit and instantiation";
}

} // namespace cutidy
