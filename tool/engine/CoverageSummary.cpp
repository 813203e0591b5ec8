#include "tool/engine/CoverageSummary.h"
#include "tool/engine/RunResult.h"
#include "tool/project/config/ConfigTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <set>
#include <tuple>

using llvm::StringRef;

namespace cutidy {
namespace {

/// File, line, column, and whether it is a launch.
using Place = std::tuple<StringRef, unsigned, unsigned, bool>;

struct Verdict {
  SiteState State = SiteState::Inactive;
  const BranchGuard *Guard = nullptr;
};

std::map<Place, Verdict>
mergeSites(llvm::ArrayRef<const UnitCoverage *> Units) {
  std::map<Place, Verdict> Merged;
  for (const UnitCoverage *Seen : Units)
    for (const FileSites &In : Seen->Files)
      for (const Site &Next : In.Sites) {
        Verdict &Known =
            Merged[{In.File, Next.Line, Next.Column, Next.IsLaunch}];
        Known.State = std::max(Known.State, Next.State);
        if (!Known.Guard && Next.Guard < Seen->Guards.size())
          Known.Guard = &Seen->Guards[Next.Guard];
      }
  return Merged;
}

/// An inactive site is known by its last token, and an active one by its first.
bool isActiveOnItsLine(const std::map<Place, Verdict> &Sites,
                       const Place &Where) {
  auto [File, Line, Column, IsLaunch] = Where;
  return std::any_of(Sites.lower_bound({File, Line, 0, false}),
                     Sites.lower_bound({File, Line + 1, 0, false}),
                     [](const auto &Entry) {
                       return Entry.second.State != SiteState::Inactive;
                     });
}

bool wasMissed(const std::map<Place, Verdict> &Sites, const Location &Where) {
  return llvm::any_of(std::array{false, true}, [&](bool IsLaunch) {
    auto Known = Sites.find({Where.File, Where.Line, Where.Column, IsLaunch});
    return Known != Sites.end() && Known->second.State == SiteState::Missed;
  });
}

std::set<StringRef> neverIncluded(llvm::ArrayRef<AnalysedUnit> Units) {
  std::set<StringRef> Files;
  for (const AnalysedUnit &Done : Units)
    if (Done.IsRequested)
      Files.insert(Done.Input->ConditionalIncludes.begin(),
                   Done.Input->ConditionalIncludes.end());
  for (const AnalysedUnit &Done : Units)
    if (Done.IsRequested && !Files.empty())
      for (const InputFile &Read : Done.Result.Inputs)
        Files.erase(Read.Path);
  return Files;
}

std::vector<std::string>
missingHeaders(llvm::ArrayRef<const UnitCoverage *> Units) {
  llvm::StringMap<int> Lacking;
  std::vector<std::string> Headers;
  for (const UnitCoverage *Seen : Units)
    for (const std::string &Header : Seen->MissingHeaders)
      if (Lacking[Header]++ == 0)
        Headers.push_back(Header);
  llvm::sort(Headers, [&](StringRef A, StringRef B) {
    return std::pair(-Lacking[A], A) < std::pair(-Lacking[B], B);
  });
  return Headers;
}

} // namespace

llvm::Error reviewCoverage(RunResult &Run, ConfigTree &Config) {
  CoverageSummary &Sum = Run.Coverage = {};
  std::vector<const UnitCoverage *> Units;
  for (const AnalysedUnit &Done : Run.Units)
    if (Done.IsRequested) {
      Units.push_back(&Done.Result.Coverage);
      Sum.UnitsWithErrors += Done.Result.Coverage.Errors > 0;
    }
  Sum.MissingHeaders = missingHeaders(Units);
  std::map<Place, Verdict> Sites = mergeSites(Units);
  llvm::erase_if(Run.Findings, [&](const Finding &Found) {
    return Found.IsAboutUnseenSite && !wasMissed(Sites, Found.Where);
  });

  std::set<StringRef> Files = neverIncluded(Run.Units), Unread = Files;
  for (const Place &Where : llvm::make_first_range(Sites))
    Files.insert(std::get<StringRef>(Where));
  llvm::StringSet<> Excluded;
  for (StringRef File : Files) {
    llvm::Expected<const EffectiveConfig &> Local = Config.ofFile(File);
    if (!Local)
      return Local.takeError();
    if (Local->excludes(File))
      Excluded.insert(File);
    else if (Unread.contains(File))
      Sum.NeverIncluded.push_back(File.str());
  }

  std::map<BranchGuard, SiteCount> ByGuard;
  for (const auto &[Where, Known] : Sites) {
    auto Add = [&](SiteCount &To) {
      ++(std::get<bool>(Where) ? To.Launches : To.Calls);
    };
    if (Excluded.contains(std::get<StringRef>(Where)))
      continue;
    if (Known.State != SiteState::Inactive) {
      Add(Known.State == SiteState::Seen ? Sum.Seen : Sum.Missed);
    } else if (Known.Guard && !isActiveOnItsLine(Sites, Where)) {
      Add(Sum.Inactive);
      Add(ByGuard[*Known.Guard]);
    }
  }
  for (const auto &[Guard, Count] : ByGuard)
    Sum.Guards.push_back({Guard, Count});
  llvm::sort(Sum.Guards, [](const GuardedSites &A, const GuardedSites &B) {
    return A.Count.total() != B.Count.total()
               ? A.Count.total() > B.Count.total()
               : A.Guard < B.Guard;
  });
  return llvm::Error::success();
}

} // namespace cutidy
