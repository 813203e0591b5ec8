// The part of FixSelector that rules candidates out. Each function returns what
// speaks against one, in words that follow the name of its check, or "".

#include "checks/fixes/FixSelector.h"
#include "checks/platform/Frameworks.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathRule.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

/// Returns the constraints that \p Candidate has to heed.
PlaceConstraints FixSelector::placeFor(const Fix &Candidate,
                                       const Situation &At) const {
  PlaceConstraints Eased = At.Place;
  if (!Candidate.Usage.InFunction || Candidate.Effects.OnFailure.Throws)
    return Eased;
  // A strict project whose destructor already exits on a failure means it. That
  // check is the last resort there.
  if (Project.convention().isStrict() && !At.has(AtExit))
    Eased.Own = (Eased.Own & ~Teardown) | At.OfSite;
  // A function that already exits or returns through this check has decided
  // that for all of its callers.
  if (!(Eased.Inherited & AtExit))
    Eased.Inherited &= ~(Teardown | NoExit);
  return Eased;
}

StringRef FixSelector::objectionOfPlace(const Fix &Candidate,
                                        const Situation &At,
                                        const UnitResult &Unit) const {
  const Reaction &OnFailure = Candidate.Effects.OnFailure;
  PlaceConstraints Place = placeFor(Candidate, At);
  ConstraintSet All = Place.Own | Place.Inherited;
  bool IsNamed = Candidate.Source == CheckSource::Configuration;
  if (Place.Own & Teardown && OnFailure.isFatal())
    return "is fatal, and the program has to go on here";
  if (All & Teardown && OnFailure.isFatal())
    return "is fatal, and a destructor or other clean-up calls this code";
  if (All & NoExit && OnFailure.Exits)
    return "exits, and this is in or below a function that has to return";
  if (All & NoThrow && OnFailure.Throws)
    return "throws, and no exception may pass here";
  if (All & NoStop && OnFailure.stops())
    return "stops the program, and this function returns its failures";
  if (All & Rebuilding && OnFailure.Throws && !OnFailure.Exits &&
      !Candidate.Usage.OnReleases && !IsNamed)
    return "throws, which would leave an object half rebuilt";
  if (All & AtExit && !Candidate.Effects.IsQuietAtExit)
    return "would complain of a runtime that is unloading, as this runs at "
           "exit";
  if (Candidate.Usage.NeedsNeighbour &&
      !(All & HostCatches && Project.isUsedBeside(Candidate.CheckName, Unit)))
    return "is of a framework that this folder or its build does not use";
  if (!Candidate.Usage.InFile && !IsNamed &&
      llvm::is_contained(
          Unit.Role.DoubtfulFolders,
          llvm::sys::path::parent_path(Candidate.Usage.DefinedIn)))
    return "may be from the wrong header, as several have its name";
  if (Candidate.Source == CheckSource::RuntimeHeader && OnFailure.Leaves)
    return Place.Own & NoExit ? "would return early" : "";
  if (Candidate.Source == CheckSource::RuntimeHeader && OnFailure.Throws)
    return All & Hosted && (All & HostCatches || Project.throws())
               ? ""
               : "throws, and the project does not";
  if (All & Hosted && OnFailure.Exits && !IsNamed && !Candidate.Usage.InFile &&
      !Project.isUsedInLibrary(Candidate.CheckName, Unit))
    return "exits, and this code may run in another program's process";
  return "";
}

StringRef FixSelector::objectionOfHabit(const Fix &Candidate,
                                        const Situation &At) {
  const Convention &Habit = Project.convention();
  const CheckEffects &Effects = Candidate.Effects;
  StringRef File = At.Found.Where.File;
  bool IsEstablished = Candidate.Usage.IsOnWork ||
                       (Candidate.Source == CheckSource::ProjectCallCheck &&
                        !Habit.stopsForLibraryOf(Candidate.Usage.Form) &&
                        nearnessOf(Candidate, File));
  if (Candidate.Source == CheckSource::Configuration ||
      (IsEstablished && !At.MustRebuild))
    return "";
  if (Candidate.Usage.NeedsNeighbour && Habit.isSettled())
    if (StringRef Usual = Habit.usualCheckLike(Candidate.Usage.Form);
        !Usual.empty() && !frameworkOfCheck(Usual))
      return "is of a framework, and the project has a check of its own";
  if (Candidate.ChecksLaunch && Habit.isSettled() && Project.hasIdleChecks() &&
      !nearnessOf(Candidate, File))
    return "would check a launch, which this build chooses not to do";
  if (At.MustStop && !Effects.OnFailure.isFatal())
    return "only logs";
  if (At.IsUnheard && Effects.IsSilent && Effects.OnFailure.Leaves)
    return "returns a failure that no caller looks at";
  if (Candidate.Source == CheckSource::ProjectLastErrorCheck &&
      Habit.isSettled() && !Habit.checksAfterCalls())
    return "tests the last error, where the project tests each call's status";
  return "";
}

/// A fatal check must not fire on an earlier failure that the program
/// tolerates. Any other must leave the error for a later check that wants it.
StringRef FixSelector::objectionOfLastError(Fix &Candidate,
                                            const Finding &Found,
                                            const UnitResult &Unit) const {
  if (!Found.Claimed.Node && !Found.Claimed.Context)
    return "";
  ClaimedNode Origin = Solved.originOf(Unit, Found);
  const CheckEffects &Effects = Candidate.Effects;
  if (Effects.OnFailure.isFatal() && !Effects.StartsClean) {
    std::optional<llvm::ArrayRef<Location>> Mends =
        Effects.ReadsLastError ? Stale.mendsFor(Origin.Node)
                               : llvm::ArrayRef<Location>();
    if (!Mends)
      return "would fire on an earlier failure that the program tolerates";
    llvm::append_range(Candidate.NeedsMends, *Mends);
    return "";
  }
  // No later check wants a failure that is routine.
  if (!Effects.ClearsLastError || Found.Fixes.IsRoutine)
    return "";
  constexpr llvm::StringLiteral Clears =
      "would clear an error that a later check reads";
  if (!acceptedPath(Origin, firstUndecidedAutomaton, Solved.analyses()).empty())
    return Clears;
  if (acceptedPath(Origin, firstReadAutomaton, Solved.analyses()).empty())
    return "";
  // Nothing is lost if the later check would only log the error in the same
  // way.
  const Program &Code = Solved.analyses().Code;
  unsigned Read = acceptingNode(Origin, firstReadAutomaton, Solved.analyses());
  const FunctionFacts *Reader =
      Read == NoIndex ? nullptr : Code.function(Code.node(Read).Function).Facts;
  if (Reader && Project.onlyLogsWith(Candidate.Usage.Form, Reader->Where))
    return "";
  return Clears;
}

StringRef FixSelector::objectionTo(Fix &Candidate, const Situation &At,
                                   const UnitResult &Unit) {
  StringRef Why = objectionOfPlace(Candidate, At, Unit);
  if (Why.empty())
    Why = objectionOfHabit(Candidate, At);
  return Why.empty() ? objectionOfLastError(Candidate, At.Found, Unit) : Why;
}

} // namespace cutidy
