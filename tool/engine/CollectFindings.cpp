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
        if (IsFirst)
          Entry->second = std::move(Found);
        else
          mergeFixes(Entry->second.Fixes, Found.Fixes);
      }

  std::vector<Finding> Findings;
  Findings.reserve(ByLocation.size());
  for (auto &[Key, Found] : ByLocation)
    Findings.push_back(std::move(Found));
  return Findings;
}

} // namespace cutidy
