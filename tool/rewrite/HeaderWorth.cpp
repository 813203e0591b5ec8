#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/support/Files.h"
#include "llvm/Support/Path.h"

namespace cutidy {

Convention conventionOf(const RunResult &Run) {
  Convention Habit;
  for (const AnalysedUnit &Unit : Run.Units)
    if (Unit.IsRequested) {
      for (const UsedCheck &Check : Unit.Result.UsedChecks)
        Habit.add(Check, Check.Effects.OnFailure);
      for (const FunctionFacts &Function : Unit.Result.Facts.Functions)
        Habit.addHandWritten(Function);
    }
  return Habit;
}

static bool needsHeader(const Fix &Candidate) {
  return !Candidate.RuntimeNames.empty();
}

/// A patch that itself settles the convention brings no header for a place or
/// two.
static bool isWorthAHeader(const RunResult &Run) {
  constexpr unsigned FewUsers = 2, ManyChecks = 20;
  unsigned Users = 0;
  std::set<std::pair<llvm::StringRef, std::vector<Edit>>> Checks;
  for (const Finding &Found : Run.Findings) {
    const Fix *Chosen = Found.Fixes.chosen();
    if (Chosen && needsHeader(*Chosen))
      ++Users;
    else if (Chosen && !Chosen->Usage.Form.empty() && Chosen->CheckName != "if")
      Checks.emplace(Found.fixedFile(), Chosen->Edits);
  }
  return !conventionOf(Run).isSettled() &&
         (Users > FewUsers || Checks.size() < ManyChecks);
}

size_t withholdHeaderFixes(Engine &Eng, RunResult &Run) {
  const ConfigValues &Asked = Eng.rootConfig();
  if (!Asked.RuntimeHeader.empty() || Asked.FixMode == "report" ||
      isWorthAHeader(Run))
    return 0;
  std::vector<Finding *> Users;
  for (Finding &Found : Run.Findings) {
    if (llvm::none_of(Found.Fixes.Candidates, needsHeader) ||
        !isWithin(Found.fixedFile(), Run.Root))
      continue;
    llvm::Expected<const EffectiveConfig &> Config =
        Eng.configuration().ofFile(Found.fixedFile());
    if (!llvm::errorToBool(Config.takeError()) &&
        Config->Values.RuntimeInclude.empty())
      Users.push_back(&Found);
  }
  if (Users.empty() || !findExistingCopy(Eng.plan(), Run,
                                         llvm::sys::path::parent_path(
                                             Users.front()->fixedFile()))
                            .empty())
    return 0;
  size_t Unfixed = 0;
  for (Finding *User : Users) {
    if (needsHeader(User->Fixes.Candidates.front())) {
      bool Stops = User->Fixes.Candidates.front().Effects.OnFailure.isFatal();
      User->Fixes = {.WhyNone =
                         (Stops ? "" : "the program has to go on here, and ") +
                         NotWorthAHeader.str()};
      ++Unfixed;
    }
    std::erase_if(User->Fixes.Candidates, needsHeader);
  }
  return Unfixed;
}

} // namespace cutidy
