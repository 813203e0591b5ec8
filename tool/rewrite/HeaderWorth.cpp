#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/support/Files.h"
#include "llvm/Support/Path.h"
#include <set>

namespace cutidy {

Convention conventionOf(const RunResult &Run) {
  Convention Habit;
  for (const AnalysedUnit &Unit : Run.Units)
    if (Unit.IsRequested)
      for (const UsedCheck &Check : Unit.Result.UsedChecks)
        Habit.add(Check, Check.Effects.OnFailure);
  return Habit;
}

bool isWorthAHeader(size_t Places, const Convention &Habit,
                    const ConfigValues &Config) {
  return !Config.RuntimeHeader.empty() || Config.FixMode == "report" ||
         !Habit.isSettled() || Places > Habit.uses();
}

size_t withholdHeaderFixes(Engine &Eng, RunResult &Run) {
  std::vector<Finding *> Users;
  std::set<std::pair<std::string, std::vector<Edit>>> Places;
  for (Finding &Found : Run.Findings) {
    const Fix *Chosen = Found.Fixes.chosen();
    if (!Chosen || Chosen->RuntimeNames.empty() ||
        !isWithin(Found.fixedFile(), Run.Root))
      continue;
    llvm::Expected<const EffectiveConfig &> Config =
        Eng.configuration().ofFile(Found.fixedFile());
    if (llvm::errorToBool(Config.takeError()) ||
        !Config->Values.RuntimeInclude.empty())
      continue;
    Users.push_back(&Found);
    Places.emplace(Found.fixedFile(), Chosen->Edits);
  }
  if (Users.empty() ||
      isWorthAHeader(Places.size(), conventionOf(Run), Eng.rootConfig()) ||
      !findExistingCopy(Eng.plan(), Run,
                        llvm::sys::path::parent_path(Places.begin()->first))
           .empty())
    return 0;
  for (Finding *User : Users)
    User->Fixes = {.WhyNone = NotWorthAHeader.str()};
  return Users.size();
}

} // namespace cutidy
