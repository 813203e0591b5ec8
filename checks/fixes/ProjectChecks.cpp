#include "checks/fixes/ProjectChecks.h"
#include "llvm/Support/Path.h"

namespace cutidy {

void ProjectChecks::addHabitsOf(const UnitResult &Unit) {
  ChecksEmptyGrids |= Unit.ChecksEmptyGrids;
  for (const Finding &Found : Unit.Findings) {
    HasIdleChecks |= Found.Fixes.HasIdleCheck;
    if (Found.Claimed.Context)
      Dropped[Found.Callee].insert(Found.Where);
  }
  for (const FunctionFacts &Function : Unit.Facts.Functions) {
    Habit.addHandWritten(Function);
    if (!Unit.Facts.DefinesMain && Unit.Role.HasGpuCode)
      Habit.addStops(Function);
  }
}

ProjectChecks::ProjectChecks(ProgramAnalyses &Analyses,
                             llvm::ArrayRef<ProjectUnit> Units)
    : Analyses(Analyses) {
  std::vector<Location> Throwing;
  for (const auto &[Unit, IsRequested, Library, Lacked] : Units) {
    Libraries[Unit] = Library;
    for (const Framework *Known : Lacked)
      OutOfReach.emplace(Unit, Known);
    if (IsRequested)
      addHabitsOf(*Unit);
    // A unit without GPU code may have been skipped, so it never counts.
    if (IsRequested && Unit->Role.HasGpuCode)
      for (unsigned Index : Unit->Frameworks)
        Frameworks.emplace(llvm::sys::path::parent_path(Unit->File),
                           &knownFrameworks()[Index]);
    for (const UsedCheck &Check : Unit->UsedChecks) {
      if (Check.IsUnusable) {
        if (IsRequested)
          Habit.add(Check, {});
        continue;
      }
      Reaction OnFailure = reactionOf(Check.Effects, *Unit);
      if (Check.Count && OnFailure.Throws)
        Throwing.push_back(Check.Function);
      if (!IsRequested || !isCheck(Check.Effects, *Unit, Check.Count > 0))
        continue;
      // What an earlier --fix has added to clean-up code says nothing.
      HasChecks |= !llvm::StringRef(Check.Name).starts_with("CUTIDY_REPORT");
      Reactions |= {.Exits = OnFailure.Exits,
                    .Throws = OnFailure.Throws && !Check.Effects.RaisesInHost};
      if (!Check.Count)
        continue;
      Habit.add(Check, OnFailure);
      UsedNames.insert(Check.Name);
      UsedInUnit.emplace(Unit, Check.Name);
      if (Counted.emplace(Check.Form, Check.Function).second)
        for (llvm::StringRef Folder = Check.Function.File; !Folder.empty();)
          Counts[{Check.Form, Folder = llvm::sys::path::parent_path(Folder)}] +=
              Check.Count;
    }
  }
  // With no check to go by, the way in which it treats other errors counts.
  if (!HasChecks && Habit.onlyThrows())
    HasChecks = Reactions.Throws = true;
  Callers.emplace(Analyses.Code, Throwing, [&](const UnitResult &Unit) {
    return Libraries.at(&Unit).has_value();
  });

  for (const auto &[Unit, IsRequested, Library, Lacked] : Units)
    for (const UsedCheck &Check : Unit->UsedChecks)
      if (PlaceConstraints Place =
              Callers->at({Check.Function, Check.Function});
          IsRequested && (Place.Own | Place.Inherited) & Hosted)
        UsedInLibrary.emplace(Library.value_or(""), Check.Name);
}

bool ProjectChecks::isUsedBeside(llvm::StringRef Check,
                                 const UnitResult &Unit) const {
  const Framework *Known = frameworkOfCheck(Check);
  return Frameworks.contains(
             {llvm::sys::path::parent_path(Unit.File), Known}) &&
         !OutOfReach.contains({&Unit, Known});
}

bool ProjectChecks::isResultIgnored(const Location &Function) const {
  bool HasCaller = false;
  for (unsigned Copy : Analyses.Code.functionsAt(Function))
    for (unsigned Call : Analyses.Code.callsOf(Copy)) {
      const FlowNode *Source = Analyses.Code.node(Call).Source;
      if (!Source || !Source->DropsResult)
        return false;
      HasCaller = true;
    }
  return HasCaller;
}

uint64_t ProjectChecks::nearnessOf(const std::string &Form,
                                   llvm::StringRef File) const {
  for (llvm::StringRef Folder = File; !Folder.empty();)
    if (auto Found =
            Counts.find({Form, Folder = llvm::sys::path::parent_path(Folder)});
        Found != Counts.end())
      return nearness(Folder, Found->second);
  return 0;
}

const HandlerFacts &ProjectChecks::factsOf(const Symbol &Handler,
                                           const UnitResult &Unit) {
  auto [Entry, IsNew] = Handlers.try_emplace({Handler.Id, &Unit});
  if (IsNew)
    Entry->second = describeHandler(Handler, Unit, Analyses);
  return Entry->second;
}

Reaction ProjectChecks::reactionOf(const CheckEffects &Effects,
                                   const UnitResult &Unit) {
  Reaction OnFailure = Effects.OnFailure;
  bool HasUnseenHandler = false;
  for (const Symbol &Handler : Effects.Handlers) {
    const HandlerFacts &Facts = factsOf(Handler, Unit);
    OnFailure |= Facts.OnFailure;
    HasUnseenHandler |= !Facts.IsDefined;
  }
  // A handler in a prebuilt library is taken to be what makes the check fatal.
  return HasUnseenHandler && !OnFailure.isFatal() ? Reaction::unknownStop()
                                                  : OnFailure;
}

bool ProjectChecks::isCheck(const CheckEffects &Effects, const UnitResult &Unit,
                            bool IsUsed) {
  if (!Effects.DelegatesRead && (!Effects.Delegates || IsUsed))
    return true;
  return llvm::any_of(Effects.Handlers, [&](const Symbol &Handler) {
    const HandlerFacts &Facts = factsOf(Handler, Unit);
    // A handler that never returns would stop the program on a success too.
    return Effects.DelegatesRead ? Facts.OnlyChecksLastError
                                 : Facts.MayReturn && Facts.OnFailure.stops();
  });
}

bool ProjectChecks::confirm(Fix &Candidate, const UnitResult &Unit) {
  CheckEffects &Effects = Candidate.Effects;
  Effects.OnFailure = reactionOf(Effects, Unit);
  bool IsLinked = UsedInUnit.contains({&Unit, Candidate.CheckName}) ||
                  llvm::all_of(Effects.Handlers, [&](const Symbol &Handler) {
                    return factsOf(Handler, Unit).IsLinked;
                  });
  return IsLinked &&
         isCheck(Effects, Unit, UsedNames.contains(Candidate.CheckName)) &&
         (Candidate.Usage.NeedsPrecedent.empty() ||
          nearnessOf(Candidate.Usage.NeedsPrecedent, Unit.File) ||
          nearnessOf(Candidate.Usage.Form, Unit.File) ||
          (Candidate.Usage.MayStopInstead && Effects.OnFailure.stops()));
}

PlaceConstraints
ProjectChecks::constraintsAt(llvm::ArrayRef<CodePosition> Positions) const {
  // A project whose checks never end the process may be meant for a host.
  PlaceConstraints All{
      .Own = ConstraintSet(HasChecks && !Reactions.Exits ? Hosted : 0)};
  for (const CodePosition &Position : Positions) {
    PlaceConstraints Place = Callers->at(Position);
    if (std::optional<Reaction> Near = Habit.reactionNear(Position.Where.File);
        Near && !Near->Exits && !((Place.Own | Place.Inherited) & Hosted))
      Place.Own |= Hosted | (Near->Throws ? HostCatches : 0);
    All.Own |= Place.Own;
    All.Inherited |= Place.Inherited;
  }
  return All;
}

} // namespace cutidy
