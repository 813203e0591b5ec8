#include "checks/analysis/coverage/UnitCoverage.h"
#include "checks/analysis/coverage/ActiveSites.h"
#include "checks/analysis/coverage/InactiveSites.h"
#include <map>
#include <utility>

namespace cutidy {

/// This is generous because a fix is verified by comparing the errors before
/// and after it.
constexpr size_t MaxErrorsKept = 1000;

static void addErrors(const UnitContext &Unit, UnitCoverage &Result) {
  Result.Errors = Unit.Parse.Errors.size();
  for (const ParseError &Error : Unit.Parse.Errors) {
    // A fix may add a check whose header is missing, which must be told apart.
    if (CompilerError Kept{{}, Error.Message};
        Result.FirstErrors.size() < MaxErrorsKept ||
        looksLikeCheckName(Kept.quotedName())) {
      Kept.Where = Unit.locate(Error.Where);
      Result.FirstErrors.push_back(std::move(Kept));
    }
    if (!Error.MissingHeader.empty() &&
        !llvm::is_contained(Result.MissingHeaders, Error.MissingHeader))
      Result.MissingHeaders.push_back(Error.MissingHeader);
  }
}

UnitCoverage coverageOf(const UnitContext &Unit) {
  UnitCoverage Result;
  addErrors(Unit, Result);
  llvm::append_range(Result.AssumedLibraries, Unit.Parse.AssumedLibraries);

  // The sites in a macro's body all have the location of the macro's use, and
  // count once.
  std::map<std::pair<Location, bool>, Site> ByLocation;
  for (const ActiveSite &Active : activeSitesOf(Unit)) {
    Site &Entry = ByLocation[{Unit.locate(Active.Tokens->Callee.getBegin()),
                              Active.Tokens->Chevrons.isValid()}];
    if (!Active.IsSeen)
      Entry.State = SiteState::Missed;
  }
  std::map<BranchGuard, unsigned> Guards;
  for (const InactiveSite &Inactive : inactiveSitesOf(Unit)) {
    auto [Guard, IsNew] = Guards.try_emplace(Inactive.Guard, Guards.size());
    if (IsNew)
      Result.Guards.push_back(Inactive.Guard);
    ByLocation.try_emplace(
        {Unit.locate(Inactive.Where), Inactive.IsLaunch},
        Site{.State = SiteState::Inactive, .Guard = Guard->second});
  }

  for (const auto &[Key, Entry] : ByLocation) {
    const auto &[Where, IsLaunch] = Key;
    if (Result.Files.empty() || Result.Files.back().File != Where.File)
      Result.Files.push_back({Where.File});
    Result.Files.back().Sites.push_back(
        {Where.Line, Where.Column, IsLaunch, Entry.State, Entry.Guard});
  }
  return Result;
}

} // namespace cutidy
