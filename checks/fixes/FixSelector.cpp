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

/// What decides between the candidates of one finding.
struct FixSelector::Situation {
  const Finding &Found;
  PlaceConstraints Place;
  /// The part of Place.Own that comes from the statement or from the mode.
  ConstraintSet OfSite = 0;
  /// A log would hide a failure that leaves an object useless, or one that the
  /// project elsewhere takes to be fatal.
  bool MustRebuild = false, MustStop = false;
  /// Whether no caller looks at the function's result.
  bool IsUnheard = false;
  /// A file that has releases which only log, and none that are fatal, means
  /// it.
  bool LogsReleases = false;

  bool has(ConstraintSet Any) const {
    return (Place.Own | Place.Inherited) & Any;
  }
};

FixSelector::Situation FixSelector::situationOf(const Finding &Found,
                                                FixMode Mode) const {
  const FixCandidates &Fixes = Found.Fixes;
  Situation At{Found, Project.constraintsAt(Fixes.Positions)};
  At.OfSite = Fixes.Constraints | (Mode == FixMode::Report ? Teardown : 0);
  At.Place.Own |= At.OfSite;
  if (Fixes.IsInMain)
    At.Place.Own &= ~Hosted;
  bool IsWork = !At.has(Teardown) && !soundsLikeRelease(Found.Callee);
  At.MustRebuild = IsWork && Project.throws() && At.has(Rebuilding) &&
                   !At.has(NoThrow | NoExit);
  At.MustStop = At.MustRebuild || (IsWork && Project.convention().isStrict());
  At.IsUnheard = Project.isResultIgnored(Fixes.Positions.front().Function);
  auto OnReleases =
      llvm::make_filter_range(Fixes.Candidates, [](const Fix &Candidate) {
        return Candidate.Usage.OnReleases;
      });
  At.LogsReleases = !OnReleases.empty() &&
                    llvm::none_of(OnReleases, [](const Fix &Candidate) {
                      return Candidate.Effects.OnFailure.isFatal();
                    });
  return At;
}

/// A strict project whose destructor already exits on a failure means it. That
/// check is the last resort there.
PlaceConstraints FixSelector::placeFor(const Fix &Candidate,
                                       const Situation &At) const {
  PlaceConstraints Eased = At.Place;
  if (Project.convention().isStrict() && Candidate.Usage.InFunction &&
      !Candidate.Effects.OnFailure.Throws && !At.has(AtExit))
    Eased.Own = (Eased.Own & ~Teardown) | At.OfSite;
  return Eased;
}

bool FixSelector::isInHabit(const Fix &Candidate, const Situation &At) {
  const Convention &Habit = Project.convention();
  const CheckEffects &Effects = Candidate.Effects;
  llvm::StringRef File = At.Found.Where.File;
  bool IsEstablished = Candidate.Usage.IsOnWork ||
                       (Candidate.Source == CheckSource::ProjectCallCheck &&
                        !Habit.stopsForLibraryOf(Candidate.Usage.Form) &&
                        nearnessOf(Candidate, File));
  if (Candidate.Source == CheckSource::Configuration ||
      (IsEstablished && !At.MustRebuild))
    return true;
  if (Candidate.ChecksLaunch && Habit.isSettled() && Project.hasIdleChecks() &&
      !nearnessOf(Candidate, File))
    return false;
  return (!At.MustStop || Effects.OnFailure.isFatal()) &&
         !(At.IsUnheard && Effects.IsSilent && Effects.OnFailure.Leaves) &&
         (Candidate.Source != CheckSource::ProjectLastErrorCheck ||
          !Habit.isSettled() || Habit.checksAfterCalls());
}

auto FixSelector::rankOf(const Fix &Candidate, const Situation &At) {
  const FixCandidates &Fixes = At.Found.Fixes;
  llvm::StringRef File = At.Found.Where.File;
  const Reaction &OnFailure = Candidate.Effects.OnFailure;
  const CheckUsage &Usage = Candidate.Usage;
  // These are the project's, but nothing close by shows that they belong.
  bool IsSecondBest =
      (Candidate.Source == CheckSource::HandOn && !Usage.InFunction) ||
      Usage.NeedsNeighbour || (Usage.Waits && !Usage.InFunction) ||
      (At.has(Hosted) && OnFailure.Exits && !Usage.InFile);
  // A program lives on after a failed call that it has only handed on. Unless
  // it already checks launches in this way, that error is still there.
  bool WantsCleanStart = Candidate.ChecksLaunch && !Fixes.IsInMain &&
                         Candidate.Source == CheckSource::HandOn &&
                         !Project.nearnessOf(Usage.Form, File);
  // The next check of the last error would stop at it.
  bool LeavesRoutineFailure =
      Fixes.IsRoutine && Project.stops() && !Candidate.Effects.ClearsLastError;
  return std::tuple(
      Candidate.MacroFile.empty(),
      Candidate.Source != CheckSource::Configuration, LeavesRoutineFailure,
      Candidate.Source == CheckSource::RuntimeHeader,
      !Candidate.NeedsMends.empty(), At.LogsReleases && !Usage.OnReleases,
      OnFailure.isFatal() == bool(At.Place.Own & Teardown), IsSecondBest,
      -int64_t(Usage.InFunction), -int64_t(Usage.InFile),
      !Usage.IsDefinedInFile, -int64_t(nearnessOf(Candidate, File)),
      Candidate.Source, Candidate.Effects.StartsClean != WantsCleanStart);
}

void FixSelector::keepFitting(Finding &Found, const UnitResult &Unit,
                              const Situation &At) {
  FixCandidates &Fixes = Found.Fixes;
  if (isReturnedLater(Found, Unit))
    llvm::erase_if(Fixes.Candidates, [](const Fix &Candidate) {
      return Candidate.Source == CheckSource::RuntimeHeader &&
             Candidate.Effects.OnFailure.stops();
    });
  // Candidates with equal ranks stay in the order in which the unit put them.
  std::multimap<decltype(rankOf(Fix(), At)), Fix> Ranked;
  for (Fix &Candidate : Fixes.Candidates) {
    if (CheckUsage &Usage = Candidate.Usage;
        !Usage.NeedsPrecedent.empty() &&
        Habits.countOf(Usage.Form, Found.Where.File))
      Usage.NeedsPrecedent.clear();
    if (Fixes.IsRoutine && Candidate.Effects.ClearsLastError &&
        Candidate.MacroFile.empty())
      Candidate.Mends = Found.Where;
    if (Project.confirm(Candidate, Unit) &&
        isPermitted(Candidate, placeFor(Candidate, At), Unit) &&
        isInHabit(Candidate, At) && suitsLastError(Candidate, Found, Unit))
      Ranked.emplace(rankOf(Candidate, At), Candidate);
  }

  Fixes.Candidates.clear();
  for (Fix &Candidate : llvm::make_second_range(Ranked))
    // What the configuration names never yields to another check.
    if (Fixes.Candidates.empty() ||
        Fixes.Candidates.front().Source != CheckSource::Configuration ||
        Candidate.Source == CheckSource::Configuration)
      Fixes.Candidates.push_back(std::move(Candidate));
}

bool FixSelector::onlyHeaderCanFix(Finding Found, const UnitResult &Unit) {
  FixCandidates &Fixes = Found.Fixes;
  if (Fixes.IsRoutine || Fixes.Positions.empty() ||
      !situationOf(Found, FixMode::Check).has(Teardown))
    return false;
  Distant.fillBlanks(Found, Unit);
  return llvm::none_of(Fixes.Candidates, [&](Fix &Candidate) {
    CheckUsage &Usage = Candidate.Usage;
    Usage.NeedsPrecedent.clear();
    return Candidate.RuntimeNames.empty() && Project.confirm(Candidate, Unit) &&
           (!Candidate.Effects.OnFailure.isFatal() || Usage.InFunction) &&
           (!Usage.NeedsNeighbour ||
            Project.isUsedBeside(Candidate.CheckName, Unit));
  });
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
  Situation At = situationOf(Found, Mode);
  if (Fixes.LacksNamedCheck && !At.has(Teardown | NoExit))
    return Fixes.Candidates.clear();

  keepFitting(Found, Unit, At);
  if (wouldStopAtEmptyGrid(Found, Unit))
    Fixes = {.WhyNone = "a check would stop the program if an empty input "
                        "made the grid empty; return early in that case"};
  else if (!Fixes.Candidates.empty())
    Fixes.WhyNone.clear();
  else if (At.MustRebuild)
    Fixes.WhyNone = "an exception here would leave an object half rebuilt";
  else if (Fixes.WhyNone.empty() && At.MustStop)
    Fixes.WhyNone = "none of the project's fatal checks fits here, and a log "
                    "would let the failure pass";
  else if (Fixes.WhyNone.empty())
    Fixes.WhyNone = At.has(Teardown)
                        ? "no check in reach lets the program go on"
                        : "no check in reach fits here";
}

} // namespace cutidy
