#include "tool/project/Configurations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cutidy {
namespace {

/// One of the commands of a file that has several.
struct Alternative {
  TranslationUnit *Unit;
  std::set<Flag> Macros;
};

size_t macroDistance(const Alternative &A, const Alternative &B) {
  size_t Shared = llvm::count_if(
      A.Macros, [&](const Flag &Macro) { return B.Macros.contains(Macro); });
  return A.Macros.size() + B.Macros.size() - 2 * Shared;
}

/// Returns the first of the candidates whose macros differ least from those of
/// \p Target.
const Alternative &nearestTo(const Alternative &Target,
                             llvm::ArrayRef<Alternative> Candidates) {
  return *std::ranges::min_element(
      Candidates, {},
      [&](const Alternative &Other) { return macroDistance(Target, Other); });
}

} // namespace

void assignConfigurations(Plan &Result) {
  llvm::MapVector<llvm::StringRef, std::vector<Alternative>> ByFile;
  for (TranslationUnit &Unit :
       llvm::concat<TranslationUnit>(Result.Units, Result.OtherUnits)) {
    Alternative &Added = ByFile[Unit.File].emplace_back(Alternative{&Unit});
    llvm::copy_if(Unit.Command.Flags,
                  std::inserter(Added.Macros, Added.Macros.end()),
                  std::mem_fn(&Flag::isMacro));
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
  Result.ConfigurationCount = std::max<size_t>(Seeds.size(), 1);
}

} // namespace cutidy
