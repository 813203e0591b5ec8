#include "checks/RunChecks.h"
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/coverage/UnitCoverage.h"
#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Solver.h"

namespace cutidy {

/// Adds to \p Result the findings that could hold in some program, with their
/// fixes. Most launches are checked close by, so dropping their findings here
/// saves building fixes for them.
static void addPossibleFindings(std::vector<Reporter::Reported> Reported,
                                FixBuilder &Fixes, UnitResult &Result) {
  if (Reported.empty())
    return;
  Solver UnitAlone(&Result, ruleOf);
  for (auto &[Found, BuildFixes] : Reported) {
    if (UnitAlone.isRetractedInAnyProgram(Result, Found))
      continue;
    if (BuildFixes)
      Found.Fixes = BuildFixes(Fixes);
    Result.Findings.push_back(std::move(Found));
  }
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
  addPossibleFindings(Out.take(), Fixes, Result);
  return Result;
}

} // namespace cutidy
