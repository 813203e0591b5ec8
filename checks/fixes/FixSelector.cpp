#include "checks/fixes/FixSelector.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathRule.h"

namespace cutidy {

bool FixSelector::isPermitted(const Fix &Candidate, PlaceConstraints Place,
                              const UnitResult &Unit) const {
  const Reaction &OnFailure = Candidate.Effects.OnFailure;
  bool IsRuntimes = Candidate.Source == CheckSource::RuntimeHeader;
  // A function that already exits or returns through this check has decided
  // that for all of its callers.
  if (Candidate.Usage.InFunction && !OnFailure.Throws &&
      !(Place.Inherited & AtExit))
    Place.Inherited &= ~(Teardown | NoExit);
  ConstraintSet All = Place.Own | Place.Inherited;

  if ((All & Teardown && OnFailure.isFatal()) ||
      (All & NoExit && OnFailure.Exits) ||
      (All & NoThrow && OnFailure.Throws) ||
      (All & AtExit && !Candidate.Effects.IsQuietAtExit))
    return false;
  if (Candidate.Usage.NeedsNeighbour &&
      !(All & HostCatches && Project.isUsedBeside(Candidate.CheckName, Unit)))
    return false;
  if (IsRuntimes && OnFailure.Leaves)
    return !(Place.Own & NoExit);
  if (IsRuntimes && OnFailure.Throws)
    return All & Hosted && (All & HostCatches || Project.throws());
  return !(All & Hosted && OnFailure.Exits) ||
         Candidate.Source == CheckSource::Configuration ||
         Candidate.Usage.InFile ||
         Project.isUsedInLibrary(Candidate.CheckName, Unit);
}

/// A fatal check must not fire on an earlier failure that the program
/// tolerates. Any other must leave the error for a later check that wants it.
bool FixSelector::suitsLastError(const Fix &Candidate, const Finding &Found,
                                 const UnitResult &Unit) const {
  if (!Found.Claimed.Node && !Found.Claimed.Context)
    return true;
  ClaimedNode Origin = Solved.originOf(Unit, Found);
  const CheckEffects &Effects = Candidate.Effects;
  if (Effects.OnFailure.isFatal())
    return !Effects.ReadsLastError ||
           !Solved.analyses().mayReadStaleError(Origin.Node);
  if (!Effects.ClearsLastError ||
      acceptedPath(Origin, firstReadAutomaton, Solved.analyses()).empty())
    return true;
  // Nothing is lost if the later check would only log the error in the same
  // way.
  const Program &Code = Solved.analyses().Code;
  unsigned Read = acceptingNode(Origin, firstReadAutomaton, Solved.analyses());
  const FunctionFacts *Reader =
      Read == NoIndex ? nullptr : Code.function(Code.node(Read).Function).Facts;
  return Reader && Project.onlyLogsWith(Candidate.Usage.Form, Reader->Where);
}

void FixSelector::choose(Finding &Found, const UnitResult &Unit, FixMode Mode) {
  FixCandidates &Fixes = Found.Fixes;
  // A fix that adds no check has no position.
  if (Fixes.Candidates.empty() || Fixes.Positions.empty())
    return;
  PlaceConstraints Place = Project.constraintsAt(Fixes.Positions);
  Place.Own |= Fixes.Constraints | (Mode == FixMode::Report ? Teardown : 0);
  if (Fixes.IsInMain)
    Place.Own &= ~Hosted;
  ConstraintSet All = Place.Own | Place.Inherited;
  if (Fixes.LacksNamedCheck && !(All & (Teardown | NoExit)))
    return Fixes.Candidates.clear();

  // A file that has releases which only log, and none that are fatal, means it.
  bool LogsReleases =
      llvm::none_of(Fixes.Candidates,
                    [](const Fix &Candidate) {
                      return Candidate.Usage.OnReleases &&
                             Candidate.Effects.OnFailure.isFatal();
                    }) &&
      llvm::any_of(Fixes.Candidates, [](const Fix &Candidate) {
        return Candidate.Usage.OnReleases;
      });

  auto RankOf = [&](const Fix &Candidate) {
    const Reaction &OnFailure = Candidate.Effects.OnFailure;
    const CheckUsage &Usage = Candidate.Usage;
    // These are the project's, but nothing close by shows that they belong.
    bool IsSecondBest =
        (Candidate.Source == CheckSource::HandOn && !Usage.InFunction) ||
        Usage.NeedsNeighbour ||
        (All & Hosted && OnFailure.Exits && !Usage.InFile);
    return std::tuple(
        Candidate.MacroFile.empty(),
        Candidate.Source != CheckSource::Configuration,
        Candidate.Source == CheckSource::RuntimeHeader,
        Candidate.NeedsMend.has_value(), LogsReleases && !Usage.OnReleases,
        !OnFailure.isFatal(), IsSecondBest, -int64_t(Usage.InFunction),
        -int64_t(Usage.InFile),
        -int64_t(Candidate.NeedsHeader.empty()
                     ? Project.nearnessOf(Usage.Form, Found.Where.File)
                     : 0),
        Candidate.Source);
  };
  // Candidates with equal ranks stay in the order in which the unit put them.
  std::multimap<decltype(RankOf(Fix())), Fix> Ranked;
  for (Fix &Candidate : Fixes.Candidates)
    if (Project.confirm(Candidate, Unit) &&
        isPermitted(Candidate, Place, Unit) &&
        suitsLastError(Candidate, Found, Unit))
      Ranked.emplace(RankOf(Candidate), Candidate);

  Fixes.Candidates.clear();
  for (Fix &Candidate : llvm::make_second_range(Ranked))
    // What the configuration names never yields to another check.
    if (Fixes.Candidates.empty() ||
        Fixes.Candidates.front().Source != CheckSource::Configuration ||
        Candidate.Source == CheckSource::Configuration)
      Fixes.Candidates.push_back(std::move(Candidate));
  if (!Fixes.Candidates.empty())
    Fixes.WhyNone.clear();
  else if (Fixes.WhyNone.empty())
    Fixes.WhyNone = All & Teardown ? "no check in reach lets the program go on"
                                   : "no check in reach fits here";
}

} // namespace cutidy
