#include "checks/fixes/FixSelector.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathRule.h"
#include "llvm/Support/Path.h"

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
      (All & NoStop && OnFailure.stops()) ||
      (All & Rebuilding && OnFailure.Throws && !OnFailure.Exits &&
       !Candidate.Usage.OnReleases &&
       Candidate.Source != CheckSource::Configuration) ||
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
bool FixSelector::suitsLastError(Fix &Candidate, const Finding &Found,
                                 const UnitResult &Unit) const {
  if (!Found.Claimed.Node && !Found.Claimed.Context)
    return true;
  ClaimedNode Origin = Solved.originOf(Unit, Found);
  const CheckEffects &Effects = Candidate.Effects;
  if (Effects.OnFailure.isFatal() && !Effects.StartsClean) {
    std::optional<llvm::ArrayRef<Location>> Mends =
        Effects.ReadsLastError ? Stale.mendsFor(Origin.Node)
                               : llvm::ArrayRef<Location>();
    if (Mends)
      llvm::append_range(Candidate.NeedsMends, *Mends);
    return Mends.has_value();
  }
  // No later check wants a failure that is routine.
  if (!Effects.ClearsLastError || Found.Fixes.IsRoutine)
    return true;
  if (!acceptedPath(Origin, firstUndecidedAutomaton, Solved.analyses()).empty())
    return false;
  if (acceptedPath(Origin, firstReadAutomaton, Solved.analyses()).empty())
    return true;
  // Nothing is lost if the later check would only log the error in the same
  // way.
  const Program &Code = Solved.analyses().Code;
  unsigned Read = acceptingNode(Origin, firstReadAutomaton, Solved.analyses());
  const FunctionFacts *Reader =
      Read == NoIndex ? nullptr : Code.function(Code.node(Read).Function).Facts;
  return Reader && Project.onlyLogsWith(Candidate.Usage.Form, Reader->Where);
}

/// Whether a later test of the last error answers a failure of \p Found by
/// returning it. The program then means to live on.
bool FixSelector::isReturnedLater(const Finding &Found,
                                  const UnitResult &Unit) const {
  if (!Found.Claimed.Context)
    return false;
  const Program &Code = Solved.analyses().Code;
  ClaimedNode Origin = Solved.originOf(Unit, Found);
  unsigned Read = acceptingNode(Origin, firstReadAutomaton, Solved.analyses());
  if (Read == NoIndex || !Code.node(Read).Source ||
      !isErrorReadLater(Origin, Solved.analyses()))
    return false;
  const FunctionFacts &Reader = *Code.function(Code.node(Read).Function).Facts;
  const FlowNode *End = Reader.Nodes.data() + Reader.Nodes.size();
  const FlowNode *Failure = std::find_if(Code.node(Read).Source, End,
                                         std::mem_fn(&FlowNode::isGpuFailure));
  if (Failure == End)
    return false;
  const FlowNode &Last = Reader.endOfRun(*Failure);
  return Last.Kind == Step::Return &&
         ReturnKind(Last.Operand) != ReturnKind::Plain;
}

/// A library that has checked no launch of this kind may have callers which
/// rely on an empty input doing nothing.
bool FixSelector::wouldStopAtEmptyGrid(const Finding &Found,
                                       const UnitResult &Unit) {
  const Fix *Chosen = Found.Fixes.chosen();
  bool IsInProgram = Unit.Facts.DefinesMain && Found.Where.File == Unit.File;
  return Found.Fixes.MayHaveEmptyGrid && !IsInProgram && Chosen &&
         Chosen->Effects.OnFailure.Exits &&
         Chosen->Source != CheckSource::Configuration &&
         Project.convention().isSettled() && !Project.checksEmptyGrids() &&
         !Habits.countOf(Chosen->Usage.Form, Found.Where.File);
}

uint64_t FixSelector::nearnessOf(const Fix &Candidate, llvm::StringRef File) {
  if (!Candidate.NeedsHeader.empty())
    return 0;
  unsigned Beside = Habits.countOf(Candidate.Usage.Form, File);
  return std::max(Project.nearnessOf(Candidate.Usage.Form, File),
                  Beside ? ProjectChecks::nearness(
                               llvm::sys::path::parent_path(File), Beside)
                         : 0);
}

/// Whether the function checks the last error after its calls, and the file has
/// no check for their statuses.
static bool onlyChecksLastError(const FixCandidates &Fixes) {
  bool ChecksLastError = false;
  for (const Fix &Candidate : Fixes.Candidates) {
    if (Candidate.Source == CheckSource::ProjectCallCheck &&
        Candidate.Usage.InFile)
      return false;
    ChecksLastError |= Candidate.Source == CheckSource::ProjectLastErrorCheck &&
                       Candidate.Usage.InFunction;
  }
  return ChecksLastError;
}

/// Returns why a project with a settled way of checking wants no fix at all
/// for \p Found, or "".
llvm::StringRef FixSelector::whyUnwanted(const Finding &Found,
                                         const UnitResult &Unit) const {
  const Convention &Habit = Project.convention();
  if (!Habit.isSettled())
    return "";
  if (Found.Fixes.HasIdleCheck)
    return "the build chooses not to check";
  if (Habit.checksAfterCalls() && Found.Fixes.PrecedesRelease)
    return "a check here would skip the rest of the clean-up";
  // A check here would fire first, and take the place of that one's message.
  if ((Habit.checksAfterCalls() || onlyChecksLastError(Found.Fixes)) &&
      Found.Claimed.Context &&
      isErrorReadLater(Solved.originOf(Unit, Found), Solved.analyses()))
    return "the project leaves such failures to a later check";
  return "";
}

void FixSelector::choose(Finding &Found, const UnitResult &Unit, FixMode Mode) {
  FixCandidates &Fixes = Found.Fixes;
  // A fix that adds no check has no position.
  if (Fixes.Candidates.empty() || Fixes.Positions.empty())
    return;
  if (llvm::StringRef Why = whyUnwanted(Found, Unit); !Why.empty()) {
    Fixes = {.WhyNone = Why.str()};
    return;
  }
  Distant.fillBlanks(Found, Unit);
  PlaceConstraints Place = Project.constraintsAt(Fixes.Positions);
  ConstraintSet OfSite =
      Fixes.Constraints | (Mode == FixMode::Report ? Teardown : 0);
  Place.Own |= OfSite;
  if (Fixes.IsInMain)
    Place.Own &= ~Hosted;
  ConstraintSet All = Place.Own | Place.Inherited;
  if (Fixes.LacksNamedCheck && !(All & (Teardown | NoExit)))
    return Fixes.Candidates.clear();

  if (isReturnedLater(Found, Unit))
    llvm::erase_if(Fixes.Candidates, [](const Fix &Candidate) {
      return Candidate.Source == CheckSource::RuntimeHeader &&
             Candidate.Effects.OnFailure.stops();
    });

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

  // A log would hide a failure that the project elsewhere takes to be fatal, or
  // one that leaves an object useless.
  const Convention &Habit = Project.convention();
  bool IsWork = !(All & Teardown) && !soundsLikeRelease(Found.Callee);
  bool MustRebuild = IsWork && Project.throws() &&
                     (All & (Rebuilding | NoThrow | NoExit)) == Rebuilding;
  bool MustStop = MustRebuild || (IsWork && Habit.isStrict());
  bool IsUnheard = Project.isResultIgnored(Fixes.Positions.front().Function);
  auto IsInHabit = [&](const Fix &Candidate) {
    const CheckEffects &Effects = Candidate.Effects;
    bool IsEstablished = Candidate.Usage.IsOnWork ||
                         (Candidate.Source == CheckSource::ProjectCallCheck &&
                          !Habit.stopsForLibraryOf(Candidate.Usage.Form) &&
                          nearnessOf(Candidate, Found.Where.File));
    if (Candidate.Source == CheckSource::Configuration ||
        (IsEstablished && !MustRebuild))
      return true;
    if (Candidate.ChecksLaunch && Habit.isSettled() &&
        Project.hasIdleChecks() && !nearnessOf(Candidate, Found.Where.File))
      return false;
    return (!MustStop || Effects.OnFailure.isFatal()) &&
           !(IsUnheard && Effects.IsSilent && Effects.OnFailure.Leaves) &&
           (Candidate.Source != CheckSource::ProjectLastErrorCheck ||
            !Habit.isSettled() || Habit.checksAfterCalls());
  };

  // A strict project whose destructor already exits on a failure means it. That
  // check is the last resort there.
  auto PlaceFor = [&](const Fix &Candidate) {
    PlaceConstraints Eased = Place;
    if (Habit.isStrict() && Candidate.Usage.InFunction &&
        !Candidate.Effects.OnFailure.Throws && !(All & AtExit))
      Eased.Own = (Eased.Own & ~Teardown) | OfSite;
    return Eased;
  };

  auto RankOf = [&](const Fix &Candidate) {
    const Reaction &OnFailure = Candidate.Effects.OnFailure;
    const CheckUsage &Usage = Candidate.Usage;
    // These are the project's, but nothing close by shows that they belong.
    bool IsSecondBest =
        (Candidate.Source == CheckSource::HandOn && !Usage.InFunction) ||
        Usage.NeedsNeighbour || (Usage.Waits && !Usage.InFunction) ||
        (All & Hosted && OnFailure.Exits && !Usage.InFile);
    // A program lives on after a failed call that it has only handed on. Unless
    // it already checks launches in this way, that error is still there.
    bool WantsCleanStart = Candidate.ChecksLaunch && !Fixes.IsInMain &&
                           Candidate.Source == CheckSource::HandOn &&
                           !Project.nearnessOf(Usage.Form, Found.Where.File);
    // The next check of the last error would stop at it.
    bool LeavesRoutineFailure = Fixes.IsRoutine && Project.stops() &&
                                !Candidate.Effects.ClearsLastError;
    return std::tuple(
        Candidate.MacroFile.empty(),
        Candidate.Source != CheckSource::Configuration, LeavesRoutineFailure,
        Candidate.Source == CheckSource::RuntimeHeader,
        !Candidate.NeedsMends.empty(), LogsReleases && !Usage.OnReleases,
        OnFailure.isFatal() == bool(Place.Own & Teardown), IsSecondBest,
        -int64_t(Usage.InFunction), -int64_t(Usage.InFile),
        !Usage.IsDefinedInFile,
        -int64_t(nearnessOf(Candidate, Found.Where.File)), Candidate.Source,
        Candidate.Effects.StartsClean != WantsCleanStart);
  };
  // Candidates with equal ranks stay in the order in which the unit put them.
  std::multimap<decltype(RankOf(Fix())), Fix> Ranked;
  for (Fix &Candidate : Fixes.Candidates) {
    if (CheckUsage &Usage = Candidate.Usage;
        !Usage.NeedsPrecedent.empty() &&
        Habits.countOf(Usage.Form, Found.Where.File))
      Usage.NeedsPrecedent.clear();
    if (Fixes.IsRoutine && Candidate.Effects.ClearsLastError &&
        Candidate.MacroFile.empty())
      Candidate.Mends = Found.Where;
    if (Project.confirm(Candidate, Unit) &&
        isPermitted(Candidate, PlaceFor(Candidate), Unit) &&
        IsInHabit(Candidate) && suitsLastError(Candidate, Found, Unit))
      Ranked.emplace(RankOf(Candidate), Candidate);
  }

  Fixes.Candidates.clear();
  for (Fix &Candidate : llvm::make_second_range(Ranked))
    // What the configuration names never yields to another check.
    if (Fixes.Candidates.empty() ||
        Fixes.Candidates.front().Source != CheckSource::Configuration ||
        Candidate.Source == CheckSource::Configuration)
      Fixes.Candidates.push_back(std::move(Candidate));
  if (wouldStopAtEmptyGrid(Found, Unit))
    Fixes = {.WhyNone = "a check would stop the program if an empty input "
                        "made the grid empty; return early in that case"};
  else if (!Fixes.Candidates.empty())
    Fixes.WhyNone.clear();
  else if (MustRebuild)
    Fixes.WhyNone = "an exception here would leave an object half rebuilt";
  else if (Fixes.WhyNone.empty() && MustStop)
    Fixes.WhyNone = "none of the project's fatal checks fits here, and a log "
                    "would let the failure pass";
  else if (Fixes.WhyNone.empty())
    Fixes.WhyNone = All & Teardown ? "no check in reach lets the program go on"
                                   : "no check in reach fits here";
}

} // namespace cutidy
