#include "checks/fixes/FixSelector.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathRule.h"
#include "llvm/Support/Path.h"

namespace cutidy {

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
bool FixSelector::sparesEmptyGrids() const {
  return Project.convention().isSettled() && !Project.checksEmptyGrids();
}

bool FixSelector::wouldStopAtEmptyGrid(const Finding &Found,
                                       const UnitResult &Unit) {
  const Fix *Chosen = Found.Fixes.chosen();
  bool IsInProgram = Unit.Facts.DefinesMain && Found.Where.File == Unit.File;
  return Found.Fixes.MayHaveEmptyGrid && !IsInProgram && Chosen &&
         Chosen->Effects.OnFailure.Exits &&
         Chosen->Source != CheckSource::Configuration && sparesEmptyGrids() &&
         !Habits.countOf(Chosen->Usage.Form, Found.Where.File);
}

/// A launch that gets no check because its grid may be empty leaves its error,
/// at which a new check of another launch would stop.
void FixSelector::tolerateEmptyGrids(llvm::ArrayRef<ProjectUnit> Units) {
  if (!sparesEmptyGrids())
    return;
  auto MayBeEmpty = [](const Finding &Found) {
    return Found.Fixes.MayHaveEmptyGrid && Found.Claimed.Node;
  };
  std::vector<PathOrigin> Launches;
  for (const ProjectUnit &Unit : Units) {
    if (!Unit.IsRequested || llvm::none_of(Unit.Result->Findings, MayBeEmpty))
      continue;
    for (Finding &Found : Solved.findings(*Unit.Result)) {
      if (!MayBeEmpty(Found) || Found.Fixes.Positions.empty())
        continue;
      Distant.fillBlanks(Found, *Unit.Result);
      keepFitting(Found, *Unit.Result, situationOf(Found, FixMode::Check));
      if (wouldStopAtEmptyGrid(Found, *Unit.Result))
        for (unsigned Copy : Solved.analyses().Code.copiesOf(
                 Solved.originOf(*Unit.Result, Found).Node))
          Launches.push_back({Copy});
    }
  }
  Stale.tolerate(Launches);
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
  if ((Habit.checksAfterCalls() || onlyChecksLastError(Found.Fixes) ||
       Project.oftenDrops(Found.Callee)) &&
      Found.Claimed.Context &&
      isErrorReadLater(Solved.originOf(Unit, Found), Solved.analyses()))
    return "the project leaves such failures to a later check";
  return "";
}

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
  std::map<decltype(Ranked)::key_type, std::string> Objections;
  for (Fix &Candidate : Fixes.Candidates) {
    if (CheckUsage &Usage = Candidate.Usage;
        !Usage.NeedsPrecedent.empty() &&
        Habits.countOf(Usage.Form, Found.Where.File))
      Usage.NeedsPrecedent.clear();
    if (Fixes.IsRoutine && Candidate.Effects.ClearsLastError &&
        Candidate.MacroFile.empty())
      Candidate.Mends = Found.Where;
    if (!Project.confirm(Candidate, Unit))
      continue;
    if (llvm::StringRef Why = objectionTo(Candidate, At, Unit); Why.empty())
      Ranked.emplace(rankOf(Candidate, At), Candidate);
    else if (Candidate.RuntimeNames.empty() && !Candidate.Usage.NeedsNeighbour)
      Objections.emplace(rankOf(Candidate, At),
                         (Candidate.CheckName == PlainIf
                              ? "the test that is used nearby"
                              : Candidate.CheckName) +
                             " " + Why.str());
  }
  if (!Objections.empty())
    Fixes.Objection = Objections.begin()->second;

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
  if (Fixes.Objection.empty() && !Fixes.Blanks.empty())
    if (llvm::StringRef Usual = Project.convention().usualCheckLike(
            Fixes.Blanks.front().Usage.Form);
        !Usual.empty() &&
        llvm::none_of(Unit.UsedChecks,
                      [&](const UsedCheck &Own) { return Own.Name == Usual; }))
      Fixes.Objection = Usual.str() + " is out of this file's reach";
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
  else if (Fixes.WhyNone.empty())
    Fixes.WhyNone = Fixes.whyNoOwnCheck() +
                    (At.MustStop ? "; a log would let the failure pass" : "");
}

} // namespace cutidy
