#include "checks/fixes/SharedFixes.h"
#include "checks/source/Edits.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cutidy {

void mergeFixes(FixCandidates &Kept, const FixCandidates &Copy) {
  if (Kept.Candidates.empty())
    return;
  std::vector<Fix> Shared;
  for (Fix &Candidate : Kept.Candidates) {
    auto Match = llvm::find_if(Copy.Candidates, [&](const Fix &Other) {
      return Other.Edits == Candidate.Edits &&
             Other.MacroFile == Candidate.MacroFile;
    });
    if (Match == Copy.Candidates.end())
      continue;
    Candidate.Effects.OnFailure |= Match->Effects.OnFailure;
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
    return Candidate.NeedsMend && !Agreed[*Candidate.NeedsMend].chosen();
  };
  for (const Finding &Found : Findings) {
    if (!Found.Cause || Sound.contains(*Found.Cause))
      continue;
    auto [Entry, IsFirst] = Agreed.try_emplace(*Found.Cause, Found.Fixes);
    llvm::erase_if(Entry->second.Candidates, [&](const Fix &Candidate) {
      return IsInPlace(Candidate) || Candidate.NeedsMend;
    });
    mergeFixes(Entry->second, Found.Fixes);
  }
  for (Finding &Found : Findings) {
    std::vector<Fix> &Candidates = Found.Fixes.Candidates;
    if (std::erase_if(Candidates, LacksMend) && Candidates.empty())
      Found.Fixes.WhyNone =
          "the only check in reach evaluates its argument twice";
    if (!Found.Cause || Candidates.empty())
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
