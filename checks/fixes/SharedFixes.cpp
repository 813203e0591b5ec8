#include "checks/fixes/SharedFixes.h"
#include "checks/source/Edits.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cutidy {

void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy) {
  if (Kept.Candidates.empty())
    return;
  if (Kept.Objection.empty())
    Kept.Objection = Copy.Objection;
  std::vector<Fix> Shared;
  for (Fix &Candidate : Kept.Candidates) {
    auto Match = llvm::find_if(Copy.Candidates, [&](const Fix &Other) {
      return Other.Edits == Candidate.Edits &&
             Other.MacroFile == Candidate.MacroFile;
    });
    if (Match == Copy.Candidates.end())
      continue;
    Candidate.Effects.OnFailure |= Match->Effects.OnFailure;
    for (const Location &Fault : Match->NeedsMends)
      if (!llvm::is_contained(Candidate.NeedsMends, Fault))
        Candidate.NeedsMends.push_back(Fault);
    Candidate.NeedsRuntimeHeader |= Match->NeedsRuntimeHeader;
    if (Candidate.NeedsHeader.empty())
      Candidate.NeedsHeader = Match->NeedsHeader;
    Shared.push_back(std::move(Candidate));
  }
  Kept.Candidates = std::move(Shared);
  if (Kept.Candidates.empty())
    Kept.WhyNone = Copy.Candidates.empty()
                       ? Copy.WhyNone
                       : "no one check fits every unit and instantiation";
}

void agreeOnMacroFixes(llvm::MutableArrayRef<Finding> Findings,
                       const std::set<Location> &Sound) {
  auto IsInPlace = [](const Fix &Candidate) {
    return Candidate.MacroFile.empty();
  };
  std::map<Location, FixCandidates> Agreed;
  auto LacksMend = [&](const Fix &Candidate) {
    return llvm::any_of(Candidate.NeedsMends, [&](const Location &Fault) {
      return !Agreed[Fault].chosen();
    });
  };
  auto StandsAlone = [](const Finding &Found) {
    return Found.Fixes.chosen() && Found.Fixes.chosen()->Mends;
  };
  for (const Finding &Found : Findings) {
    if (StandsAlone(Found))
      Agreed[*Found.Fixes.chosen()->Mends] = Found.Fixes;
    if (!Found.Cause || Sound.contains(*Found.Cause) || StandsAlone(Found))
      continue;
    auto [Entry, IsFirst] = Agreed.try_emplace(*Found.Cause, Found.Fixes);
    llvm::erase_if(Entry->second.Candidates, [&](const Fix &Candidate) {
      return IsInPlace(Candidate) || !Candidate.NeedsMends.empty();
    });
    mergeFixes(Entry->second, Found.Fixes);
  }
  for (Finding &Found : Findings) {
    std::vector<Fix> &Candidates = Found.Fixes.Candidates;
    if (std::erase_if(Candidates, LacksMend) && Candidates.empty())
      Found.Fixes.WhyNone =
          "the only check in reach needs a fault mended that this run leaves";
    if (!Found.Cause || Candidates.empty() || StandsAlone(Found))
      continue;
    if (const std::vector<Fix> &Shared = Agreed[*Found.Cause].Candidates;
        !Shared.empty())
      Candidates = Shared;
    else
      llvm::erase_if(Candidates, std::not_fn(IsInPlace));
    if (Candidates.empty())
      Found.Fixes.WhyNone =
          "no one change to the macro is right for all of its uses";
  }
}

/// Adds to each fix of \p Kept the edits that \p Other makes with the same
/// check.
static void addFixes(FixCandidates &Kept, const FixCandidates &Other) {
  std::vector<Fix> Joined;
  for (Fix &Candidate : Kept.Candidates) {
    auto Match = llvm::find_if(Other.Candidates, [&](const Fix &Part) {
      return Part.CheckName == Candidate.CheckName &&
             Part.MacroFile == Candidate.MacroFile;
    });
    EditSet Both;
    if (Match == Other.Candidates.end() || !Both.add(Candidate.Edits) ||
        (Match->Edits != Candidate.Edits && !Both.add(Match->Edits)))
      continue;
    Candidate.Edits = Both.joined();
    Joined.push_back(std::move(Candidate));
  }
  if (Joined.empty() && !Kept.Candidates.empty())
    Kept.WhyNone = "the macro has several faults, which no one check mends";
  Kept.Candidates = std::move(Joined);
}

void joinFaultsOfOneUse(std::vector<Finding> &Findings) {
  std::vector<Finding> Joined;
  for (Finding &Found : Findings)
    if (!Joined.empty() && Joined.back().Where == Found.Where &&
        Joined.back().Check == Found.Check)
      addFixes(Joined.back().Fixes, Found.Fixes);
    else
      Joined.push_back(std::move(Found));
  Findings = std::move(Joined);
}

} // namespace cutidy
