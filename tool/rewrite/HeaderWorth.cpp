#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/support/Files.h"
#include "llvm/ADT/SetVector.h"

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

/// False if the project has a settled convention, or if the patch makes many
/// uses of the project's checks and few of the header.
static bool isWorthAHeader(const RunResult &Run) {
  constexpr unsigned FewUsers = 2, ManyChecks = 20;
  unsigned Users = 0;
  std::set<std::pair<llvm::StringRef, std::vector<Edit>>> Checks;
  for (const Finding &Found : Run.Findings) {
    const Fix *Chosen = Found.Fixes.chosen();
    if (Chosen && needsHeader(*Chosen))
      ++Users;
    else if (Chosen && !Chosen->Usage.Form.empty() &&
             Chosen->CheckName != PlainIf)
      Checks.emplace(Found.fixedFile(), Chosen->Edits);
  }
  return !conventionOf(Run).isSettled() &&
         (Users > FewUsers || Checks.size() < ManyChecks);
}

static bool asksForHeader(const ConfigValues &Asked) {
  return !Asked.RuntimeHeader.empty() || Asked.FixMode == "report";
}

/// Whether a fix in \p File would use a copy of the header that its folder has
/// not asked for.
static bool usesUnaskedCopy(Engine &Eng, llvm::StringRef File) {
  llvm::Expected<const EffectiveConfig &> Config =
      Eng.configuration().ofFile(File);
  return !llvm::errorToBool(Config.takeError()) &&
         Config->Values.RuntimeInclude.empty() &&
         Config->Values.FixMode != "report";
}

bool refusesHeader(Engine &Eng, const RunResult &Run) {
  if (asksForHeader(Eng.rootConfig()) || !conventionOf(Run).isSettled())
    return false;
  llvm::SetVector<llvm::StringRef> Files;
  for (const AnalysedUnit &Unit : Run.Units)
    for (const Finding &Found : Unit.Result.Findings) {
      Files.insert(Found.Where.File);
      if (Found.Cause)
        Files.insert(Found.Cause->File);
    }
  return llvm::all_of(Files,
                      [&](llvm::StringRef File) {
                        return usesUnaskedCopy(Eng, File);
                      }) &&
         findExistingCopy(Eng.plan(), Run, Files.getArrayRef()).empty();
}

size_t withholdHeaderFixes(Engine &Eng, RunResult &Run) {
  if (asksForHeader(Eng.rootConfig()) || isWorthAHeader(Run))
    return 0;
  std::vector<Finding *> Users;
  for (Finding &Found : Run.Findings)
    if (llvm::any_of(Found.Fixes.Candidates, needsHeader) &&
        isWithin(Found.fixedFile(), Run.Root) &&
        usesUnaskedCopy(Eng, Found.fixedFile()))
      Users.push_back(&Found);
  if (Users.empty() ||
      !findExistingCopy(Eng.plan(), Run, {Users.front()->fixedFile()}).empty())
    return 0;
  size_t Unfixed = 0;
  for (Finding *User : Users) {
    if (needsHeader(User->Fixes.Candidates.front())) {
      User->Fixes = {.WhyNone = User->Fixes.whyNoOwnCheck() + "; " +
                                HowToGetHeader.str()};
      ++Unfixed;
    }
    std::erase_if(User->Fixes.Candidates, needsHeader);
  }
  return Unfixed;
}

} // namespace cutidy
