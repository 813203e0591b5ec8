#include "checks/RunChecks.h"
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/coverage/UnitCoverage.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

UnitResult runChecks(const UnitContext &Unit) {
  UnitAnalysis Analysis(Unit);
  FactsBuilder Facts(Analysis);
  FixBuilder Fixes(Analysis);
  Reporter Out(Analysis, Facts, Fixes);

  // A context of our own: the project's .clang-tidy must not turn checks off.
  tidy::ClangTidyContext Context(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), tidy::ClangTidyOptions()));
  for (const CheckInfo &Info : allChecks()) {
    if (!llvm::is_contained(Unit.Options.Checks, Info.Name))
      continue;
    std::unique_ptr<TidyCheck> Check = Info.Create(Info.Name, &Context);
    Out.setCheck(Info.Name);
    for (const FunctionBody *Body : Analysis.projectBodies())
      Check->inspect(*Body, Out);
    Check->finish(Out);
  }

  UnitResult Result;
  Result.File = Unit.pathOf(Unit.SM.getMainFileID());
  Result.Findings = Out.take();
  Result.Facts = Facts.take();
  Result.Coverage = coverageOf(Unit);
  return Result;
}

} // namespace cutidy
