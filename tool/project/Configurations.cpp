#include "tool/project/Configurations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cutidy {
namespace {

/// One of the commands of a file that has several.
struct Alternative {
  TranslationUnit *Unit;
  std::set<Flag> Flags;
};

size_t flagDistance(const Alternative &A, const Alternative &B) {
  size_t Shared = llvm::count_if(
      A.Flags, [&](const Flag &Option) { return B.Flags.contains(Option); });
  return A.Flags.size() + B.Flags.size() - 2 * Shared;
}

/// Returns the first of the candidates whose flags differ least from those of
/// \p Target.
const Alternative &nearestTo(const Alternative &Target,
                             llvm::ArrayRef<Alternative> Candidates) {
  return *std::ranges::min_element(
      Candidates, {},
      [&](const Alternative &Other) { return flagDistance(Target, Other); });
}

} // namespace

void assignConfigurations(Plan &Result) {
  llvm::MapVector<llvm::StringRef, std::vector<Alternative>> ByFile;
  for (TranslationUnit &Unit :
       llvm::concat<TranslationUnit>(Result.Units, Result.OtherUnits)) {
    Unit.Configurations.clear();
    ByFile[Unit.File].push_back(
        {&Unit, {Unit.Command.Flags.begin(), Unit.Command.Flags.end()}});
  }
  ByFile.remove_if([](const auto &File) { return File.second.size() == 1; });

  // Configuration N is built around Seeds[N].
  std::vector<Alternative> Seeds;
  for (const auto &[File, Commands] : ByFile)
    for (const Alternative &Seed : Commands) {
      if (!Seed.Unit->Configurations.empty())
        continue;
      if (Seeds.size() == MaxConfigurations) {
        Seed.Unit->Configurations.push_back(&nearestTo(Seed, Seeds) -
                                            Seeds.data());
        continue;
      }
      for (const auto &[Other, Choices] : ByFile)
        (Other == File ? Seed : nearestTo(Seed, Choices))
            .Unit->Configurations.push_back(Seeds.size());
      Seeds.push_back(Seed);
    }
}

} // namespace cutidy
