#include "tool/engine/CollectFindings.h"
#include "checks/fixes/FixSelection.h"
#include <map>
#include <tuple>

namespace cutidy {

llvm::Expected<std::vector<Finding>> collectFindings(
    llvm::ArrayRef<SolvedConfiguration> Configurations, ConfigTree &Config,
    llvm::function_ref<bool(const Finding &, const AnalysedUnit &)> IsInScope) {
  std::map<std::tuple<Location, std::string>, Finding> ByLocation;
  for (const auto &[Units, ProgramSolver] : Configurations)
    for (const AnalysedUnit &Unit : llvm::make_pointee_range(Units))
      for (Finding &Found : ProgramSolver->findings(Unit.Result)) {
        if (!IsInScope(Found, Unit))
          continue;
        llvm::Expected<const EffectiveConfig &> FileConfig =
            Config.ofFile(Found.Where.File);
        if (!FileConfig)
          return FileConfig.takeError();
        if (!FileConfig->shouldReport(Found))
          continue;
        chooseFixes(Found,
                    FileConfig->Values.FixMode == "report" ? FixMode::Report
                                                           : FixMode::Check,
                    [&](const Symbol &Handler) {
                      return ProgramSolver->terminationOf(Handler, Unit.Result);
                    });
        auto [Entry, IsFirst] =
            ByLocation.try_emplace({Found.Where, Found.Check});
        Finding &Kept = Entry->second;
        if (IsFirst) {
          Kept = std::move(Found);
          continue;
        }
        mergeFixes(Kept.Fixes, Found.Fixes);
        // A template's instantiation has paths, which its pattern may lack.
        if (Found.Claimed.Context && !Kept.Claimed.Context)
          std::tie(Kept.Message, Kept.Notes, Kept.Claimed) =
              std::tie(Found.Message, Found.Notes, Found.Claimed);
      }

  std::vector<Finding> Findings;
  Findings.reserve(ByLocation.size());
  for (auto &[Key, Found] : ByLocation)
    Findings.push_back(std::move(Found));
  return Findings;
}

} // namespace cutidy
