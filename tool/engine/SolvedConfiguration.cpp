#include "tool/engine/SolvedConfiguration.h"
#include "checks/Registry.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <set>

namespace cutidy {

std::vector<SolvedConfiguration> solveConfigurations(
    llvm::ArrayRef<AnalysedUnit> Units,
    const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers) {
  // The commands of one file mostly differ in ways that no check can see. So
  // each configuration gets a signature from the results of those units that
  // are not in all configurations, and equal ones are solved only once.
  std::map<unsigned, std::vector<uint64_t>> Signatures = {{0, {}}};
  for (const AnalysedUnit &Unit : Units) {
    if (Unit.Input->Configurations.empty())
      continue;
    const UnitResult &Result = Unit.Result;
    uint64_t Hash =
        llvm::xxh3_64bits(encode(Result.File) + encode(Result.Facts) +
                          encode(Result.Findings) + encode(Unit.IsRequested));
    for (unsigned Number : Unit.Input->Configurations)
      Signatures[Number].push_back(Hash);
  }

  std::vector<SolvedConfiguration> Configurations;
  std::set<std::vector<uint64_t>> SolvedSignatures;
  for (const auto &[Number, Signature] : Signatures) {
    if (!SolvedSignatures.insert(Signature).second)
      continue;
    SolvedConfiguration &Configuration = Configurations.emplace_back();
    for (const AnalysedUnit &Unit : Units)
      if (Unit.Input->Configurations.empty() ||
          llvm::is_contained(Unit.Input->Configurations, Number))
        Configuration.Units.push_back(&Unit);
    Configuration.ProgramSolver = std::make_unique<Solver>(
        llvm::map_to_vector(
            Configuration.Units,
            [](const AnalysedUnit *Unit) { return &Unit->Result; }),
        ruleOf, MayHaveLostCallers);
  }
  return Configurations;
}

} // namespace cutidy
