#include "checks/RunChecks.h"
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/MacroSites.h"
#include "checks/analysis/coverage/UnitCoverage.h"
#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/analysis/flow/MergeInstantiations.h"
#include "checks/fixes/EmptyGrids.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/platform/Frameworks.h"
#include "checks/solver/Solver.h"

namespace cutidy {

/// Adds to \p Result the findings that could hold in some program, with their
/// fixes. Most launches are checked close by, so dropping their findings here
/// saves building fixes for them.
static void addPossibleFindings(Reporter &Out, FixBuilder &Fixes,
                                UnitResult &Result) {
  std::vector<Reporter::Reported> Reported = Out.take();
  std::vector<unsigned> NewIndex = mergeInstantiations(Result.Facts);
  if (Reported.empty())
    return;
  Solver UnitAlone(&Result, ruleOf);
  // The uses of macros at which no finding is left, with their causes.
  std::set<std::pair<Location, Location>> Retracted;
  std::map<Location, std::vector<size_t>> FindingsAt;
  for (auto &[Found, BuildFixes] : Reported) {
    for (auto *Ref : {&Found.Claimed.Node, &Found.Claimed.Context})
      if (*Ref)
        (*Ref)->Function = NewIndex[(*Ref)->Function];
    if (UnitAlone.isRetractedInAnyProgram(Result, Found)) {
      if (Found.Cause)
        Retracted.emplace(Found.Where, *Found.Cause);
      continue;
    }
    if (BuildFixes)
      Found.Fixes = BuildFixes(Fixes);
    // Each of the merged instantiations has reported it.
    std::vector<size_t> &Earlier = FindingsAt[Found.Where];
    if (llvm::any_of(Earlier, [&](size_t Index) {
          return Result.Findings[Index] == Found;
        }))
      continue;
    Earlier.push_back(Result.Findings.size());
    Result.Findings.push_back(std::move(Found));
  }
  for (const Finding &Found : Result.Findings)
    if (Found.Cause)
      Retracted.erase({Found.Where, *Found.Cause});
  for (const Location &Cause : llvm::make_second_range(Retracted))
    Out.SoundMacroSites.insert(Cause);
}

/// Adds the calls in macros whose status some use of the macro wants.
static void addUsedMacroCalls(const UnitAnalysis &Analysis,
                              std::set<Location> &Sound) {
  for (const FunctionBody *Body : Analysis.projectBodies())
    for (const StatusCall &Call : Body->StatusCalls)
      if (Call.Use.Kind != UseKind::Discarded)
        if (std::optional<MacroSite> Site =
                macroSiteOf(Call.Call->getSourceRange(), Analysis.Unit))
          Sound.insert(
              Analysis.Unit.locate(Site->Tokens.front().getLocation()));
}

static bool checksEmptyGrids(const UnitAnalysis &Analysis,
                             const UnitResult &Result) {
  std::set<Location> Reported;
  for (const Finding &Found : Result.Findings)
    Reported.insert(Found.Where);
  for (const FunctionBody *Body : Analysis.projectBodies())
    for (const clang::Expr *Launch : Body->Launches)
      if (!Reported.contains(Analysis.Unit.locate(Launch->getBeginLoc())) &&
          mayHaveEmptyGrid(*Launch, *Body))
        return true;
  return false;
}

static std::vector<unsigned> frameworksOf(const UnitContext &Unit) {
  std::vector<unsigned> Found;
  for (auto [Index, Known] : llvm::enumerate(knownFrameworks()))
    if (includesFramework(Unit, Known))
      Found.push_back(Index);
  return Found;
}

UnitResult runChecks(const UnitContext &Unit) {
  UnitAnalysis Analysis(Unit);
  FactsBuilder Facts(Analysis);
  ErrorCheckIndex ErrorChecks(Analysis);
  Reporter Out(Analysis, Facts, ErrorChecks);
  for (const CheckInfo &Info : allChecks()) {
    if (!llvm::is_contained(Unit.Options.Checks, Info.Name))
      continue;
    Out.setCheck(Info.Name);
    for (const FunctionBody *Body : Analysis.projectBodies())
      Info.Check.inspect(*Body, Out);
    Info.Check.finish(Out);
  }

  UnitResult Result{.File = Unit.pathOf(Unit.SM.getMainFileID()),
                    .Facts = Facts.take(),
                    .Coverage = coverageOf(Unit)};
  FixBuilder Fixes(Analysis, ErrorChecks);
  addPossibleFindings(Out, Fixes, Result);
  addUsedMacroCalls(Analysis, Out.SoundMacroSites);
  llvm::append_range(Result.SoundMacroSites, Out.SoundMacroSites);
  Result.UsedChecks = ErrorChecks.usedChecks();
  Result.Frameworks = frameworksOf(Unit);
  Result.ChecksEmptyGrids = checksEmptyGrids(Analysis, Result);
  return Result;
}

} // namespace cutidy
