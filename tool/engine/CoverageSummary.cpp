#include "tool/engine/CoverageSummary.h"
#include "tool/engine/RunResult.h"
#include "tool/project/config/ConfigTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <array>
#include <map>
#include <set>
#include <tuple>

using llvm::StringRef;

namespace cutidy {
namespace {

/// Identifies a site by its file, line and column, and whether it is a launch.
using SiteKey = std::tuple<StringRef, unsigned, unsigned, bool>;

struct MergedSite {
  SiteState State = SiteState::Inactive;
  const BranchGuard *Guard = nullptr;
};

std::map<SiteKey, MergedSite>
mergeSites(llvm::ArrayRef<const UnitCoverage *> Units) {
  std::map<SiteKey, MergedSite> Merged;
  for (const UnitCoverage *Coverage : Units)
    for (const FileSites &InFile : Coverage->Files)
      for (const Site &UnitSite : InFile.Sites) {
        MergedSite &Entry = Merged[{InFile.File, UnitSite.Line, UnitSite.Column,
                                    UnitSite.IsLaunch}];
        Entry.State = std::max(Entry.State, UnitSite.State);
        if (!Entry.Guard && UnitSite.Guard < Coverage->Guards.size())
          Entry.Guard = &Coverage->Guards[UnitSite.Guard];
      }
  return Merged;
}

/// Whether some unit has an active site on the line of \p Where. Columns cannot
/// be compared, since an inactive site is located at its last token and an
/// active one at its first.
bool isActiveOnItsLine(const std::map<SiteKey, MergedSite> &Sites,
                       const SiteKey &Where) {
  auto [File, Line, Column, IsLaunch] = Where;
  return std::any_of(Sites.lower_bound({File, Line, 0, false}),
                     Sites.lower_bound({File, Line + 1, 0, false}),
                     [](const auto &Entry) {
                       return Entry.second.State != SiteState::Inactive;
                     });
}

bool wasMissed(const std::map<SiteKey, MergedSite> &Sites,
               const Location &Where) {
  return llvm::any_of(std::array{false, true}, [&](bool IsLaunch) {
    auto Entry = Sites.find({Where.File, Where.Line, Where.Column, IsLaunch});
    return Entry != Sites.end() && Entry->second.State == SiteState::Missed;
  });
}

std::set<StringRef> neverIncluded(llvm::ArrayRef<AnalysedUnit> Units) {
  std::set<StringRef> Files;
  for (const AnalysedUnit &Unit : Units)
    if (Unit.IsRequested)
      Files.insert(Unit.Input->ConditionalIncludes.begin(),
                   Unit.Input->ConditionalIncludes.end());
  for (const AnalysedUnit &Unit : Units)
    if (Unit.IsRequested && !Files.empty())
      for (const InputFile &Input : Unit.Result.Inputs)
        Files.erase(Input.Path);
  return Files;
}

std::vector<std::string>
missingHeaders(llvm::ArrayRef<const UnitCoverage *> Units) {
  llvm::StringMap<int> UnitsLacking;
  std::vector<std::string> Headers;
  for (const UnitCoverage *Coverage : Units)
    for (const std::string &Header : Coverage->MissingHeaders)
      if (UnitsLacking[Header]++ == 0)
        Headers.push_back(Header);
  llvm::sort(Headers, [&](StringRef A, StringRef B) {
    return std::pair(-UnitsLacking[A], A) < std::pair(-UnitsLacking[B], B);
  });
  return Headers;
}

} // namespace

llvm::Error summariseCoverage(RunResult &Run, ConfigTree &Config) {
  CoverageSummary &Summary = Run.Coverage = {};
  std::vector<const UnitCoverage *> Units;
  for (const AnalysedUnit &Unit : Run.Units)
    if (Unit.IsRequested) {
      Units.push_back(&Unit.Result.Coverage);
      Summary.UnitsWithErrors += Unit.Result.Coverage.Errors > 0;
    }
  Summary.MissingHeaders = missingHeaders(Units);
  std::map<SiteKey, MergedSite> Sites = mergeSites(Units);
  llvm::erase_if(Run.Findings, [&](const Finding &Found) {
    return Found.IsAboutUnseenSite && !wasMissed(Sites, Found.Where);
  });

  std::set<StringRef> Files = neverIncluded(Run.Units), NeverIncluded = Files;
  for (const SiteKey &Where : llvm::make_first_range(Sites))
    Files.insert(std::get<StringRef>(Where));
  llvm::StringSet<> Excluded;
  for (StringRef File : Files) {
    llvm::Expected<const EffectiveConfig &> FileConfig = Config.ofFile(File);
    if (!FileConfig)
      return FileConfig.takeError();
    if (FileConfig->excludes(File))
      Excluded.insert(File);
    else if (NeverIncluded.contains(File))
      Summary.NeverIncluded.push_back(File.str());
  }

  std::map<BranchGuard, SiteCount> ByGuard;
  for (const auto &[Where, Entry] : Sites) {
    auto Add = [&](SiteCount &To) {
      ++(std::get<bool>(Where) ? To.Launches : To.Calls);
    };
    if (Excluded.contains(std::get<StringRef>(Where)))
      continue;
    if (Entry.State != SiteState::Inactive) {
      Add(Entry.State == SiteState::Seen ? Summary.Seen : Summary.Missed);
    } else if (Entry.Guard && !isActiveOnItsLine(Sites, Where)) {
      Add(Summary.Inactive);
      Add(ByGuard[*Entry.Guard]);
    }
  }
  for (const auto &[Guard, Count] : ByGuard)
    Summary.Guards.push_back({Guard, Count});
  llvm::sort(Summary.Guards, [](const GuardedSites &A, const GuardedSites &B) {
    return A.Count.total() != B.Count.total()
               ? A.Count.total() > B.Count.total()
               : A.Guard < B.Guard;
  });
  return llvm::Error::success();
}

} // namespace cutidy
