#include "tool/engine/CollectFindings.h"
#include "checks/fixes/FixSelection.h"
#include <map>
#include <tuple>

namespace cutidy {

llvm::Expected<std::vector<Finding>> collectFindings(
    llvm::ArrayRef<SolvedConfiguration> Configurations, ConfigTree &Config,
    llvm::function_ref<bool(const Finding &, const AnalysedUnit &)> IsInScope) {
  std::map<std::tuple<Location, std::string>, Finding> ByPlace;
  for (const auto &[Units, Solved] : Configurations)
    for (const AnalysedUnit &From : llvm::make_pointee_range(Units))
      for (Finding &Found : Solved->findings(From.Result)) {
        if (!IsInScope(Found, From))
          continue;
        llvm::Expected<const EffectiveConfig &> Local =
            Config.ofFile(Found.Where.File);
        if (!Local)
          return Local.takeError();
        if (!Local->admits(Found))
          continue;
        chooseFixes(Found,
                    Local->Values.FixMode == "report" ? FixMode::Report
                                                      : FixMode::Check,
                    [&](const Symbol &Handler) {
                      return Solved->terminationOf(Handler, From.Result);
                    });
        auto [Kept, IsFirst] = ByPlace.try_emplace({Found.Where, Found.Check});
        if (IsFirst)
          Kept->second = std::move(Found);
        else
          mergeFixes(Kept->second.Fixes, Found.Fixes);
      }

  std::vector<Finding> Findings;
  Findings.reserve(ByPlace.size());
  for (auto &[Place, Found] : ByPlace)
    Findings.push_back(std::move(Found));
  return Findings;
}

} // namespace cutidy
