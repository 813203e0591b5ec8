#include "tool/engine/HeaderSettings.h"

#include "tool/support/Codec.h"
#include "tool/support/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

/// Whether a result for \p Used has all that one for \p Wanted would have. The
/// findings of further checks are dropped later.
static bool serves(const AnalysisOptions &Used, const AnalysisOptions &Wanted) {
  return std::tie(Used.StatusTypes, Used.LaunchChecks, Used.FixWith) ==
             std::tie(Wanted.StatusTypes, Wanted.LaunchChecks,
                      Wanted.FixWith) &&
         llvm::all_of(Wanted.Checks, [&](const std::string &Check) {
           return llvm::is_contained(Used.Checks, Check);
         });
}

llvm::Expected<std::vector<Job>> HeaderSettings::takeOver(RunResult &Run) {
  std::vector<Job> Jobs;
  for (AnalysedUnit &Unit : Run.Units) {
    llvm::ArrayRef<std::string> Scope = Unit.Input->OnlyReportIn;
    llvm::MapVector<const AnalysisOptions *, std::vector<std::string>> Headers;
    for (const InputFile &Input : Unit.Result.Inputs) {
      if (Input.IsSystem || !isWithin(Input.Path, Run.Root) ||
          (!Scope.empty() && !llvm::is_contained(Scope, Input.Path)))
        continue;
      llvm::Expected<const EffectiveConfig &> Own = Config.ofFile(Input.Path);
      if (!Own)
        return Own.takeError();
      if (&Own->Analysis != Unit.Options &&
          !serves(*Unit.Options, Own->Analysis) && !Own->excludes(Input.Path))
        Headers[&Own->Analysis].push_back(Input.Path);
    }
    for (auto &[Options, Files] : Headers) {
      llvm::erase_if(Unit.Result.Findings, [&](const Finding &Found) {
        return llvm::is_contained(Files, Found.Where.File);
      });
      TranslationUnit Again = *Unit.Input;
      Again.OnlyReportIn = std::move(Files);
      Jobs.push_back(
          {&Units.try_emplace(encode(Again), Again).first->second, Options});
    }
  }
  return Jobs;
}

} // namespace cutidy
