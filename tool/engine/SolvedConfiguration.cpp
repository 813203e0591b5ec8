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
  // Most commands of one file differ in ways that no check can see, so each
  // configuration is known by what its own units give the solver.
  std::map<unsigned, std::vector<uint64_t>> Signatures = {{0, {}}};
  for (const AnalysedUnit &Done : Units) {
    if (Done.Input->Configurations.empty())
      continue;
    const UnitResult &Result = Done.Result;
    uint64_t Hash =
        llvm::xxh3_64bits(encode(Result.File) + encode(Result.Facts) +
                          encode(Result.Findings) + encode(Done.IsRequested));
    for (unsigned Number : Done.Input->Configurations)
      Signatures[Number].push_back(Hash);
  }

  std::vector<SolvedConfiguration> All;
  std::set<std::vector<uint64_t>> Seen;
  for (const auto &[Number, Signature] : Signatures) {
    if (!Seen.insert(Signature).second)
      continue;
    SolvedConfiguration &Own = All.emplace_back();
    for (const AnalysedUnit &Done : Units)
      if (Done.Input->Configurations.empty() ||
          llvm::is_contained(Done.Input->Configurations, Number))
        Own.Units.push_back(&Done);
    Own.Solved = std::make_unique<Solver>(
        llvm::map_to_vector(
            Own.Units, [](const AnalysedUnit *Done) { return &Done->Result; }),
        ruleOf, MayHaveLostCallers);
  }
  return All;
}

} // namespace cutidy
