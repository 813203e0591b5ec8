// The selection is greedy: it repeatedly takes the candidate that saves the
// most time, net of the cost of building it. A candidate consists of the
// toolkit's C headers that some units have in common, and of the other headers
// that are popular among those units.

#include "tool/frontend/pch/PCHSelection.h"
#include "checks/platform/Frameworks.h"
#include "tool/scan/StandardHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <array>
#include <map>
#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace cutidy {

HeaderList precompilableHeaders(const DependencyScan &Unit,
                                const CompileCommand &Command) {
  const HeaderTraits &Traits = platform(Command.Gpu).Headers;
  HeaderList Headers;
  for (StringRef Name : Unit.LibraryHeaders) {
    // assert.h has no include guard, and has to be read anew each time.
    bool IsOrderDependent =
        Name.contains("assert") ||
        llvm::any_of(Traits.OrderDependent,
                     [&](StringRef Part) { return Name.contains(Part); });
    if (!IsOrderDependent && !(Command.isGpuLanguage() &&
                               llvm::is_contained(Traits.InPrelude, Name)))
      Headers.emplace_back(Name);
  }
  return Headers;
}

namespace {

/// A header of one tier includes much of the tiers before it. Api, which is for
/// the toolkit's C headers, stands outside this order.
enum Tier : uint8_t {
  CLibrary,
  CxxLibrary,
  Utilities,
  Algorithms,
  Frameworks,
  Api
};

/// Headers of one tier include much the same files, so a tier costs Base once,
/// and PerHeader for each of its headers. Both are in milliseconds.
struct TierCost {
  int Base;
  int PerHeader;
};
constexpr TierCost Costs[] = {{5, 3},     {200, 20},   {300, 40},
                              {1200, 60}, {5000, 150}, {0, 30}};

Tier tierOf(StringRef Name) {
  auto Begins = [&](StringRef Prefix) { return Name.starts_with(Prefix); };
  for (const Platform *Gpu : platforms()) {
    if (llvm::any_of(Gpu->Headers.Algorithms, Begins))
      return Algorithms;
    if (llvm::any_of(Gpu->Headers.Utilities, Begins))
      return Utilities;
  }
  if (llvm::is_contained(frameworkRoots(), Name.split('/').first))
    return Frameworks;
  if (isCxxHeader(Name))
    return CxxLibrary;
  return isCHeader(Name) ? CLibrary : Api;
}

/// A list of headers, as the cost model sees it.
struct Profile {
  explicit Profile(const HeaderList &Headers) {
    for (const std::string &Name : Headers) {
      Tier HeaderTier = tierOf(Name);
      ByTier[HeaderTier].push_back(Name);
      if (HeaderTier != Api)
        Top = std::max(Top, HeaderTier);
    }
  }

  std::array<HeaderList, Api + 1> ByTier;
  /// The highest tier that has a header, not counting Api.
  Tier Top = CLibrary;
};

HeaderList intersect(const HeaderList &A, const HeaderList &B) {
  HeaderList Both;
  std::ranges::set_intersection(A, B, std::back_inserter(Both));
  return Both;
}

/// Returns the time that it takes to parse what \p A and \p B have in common.
int sharedCost(const Profile &A, const Profile &B, bool HasPrelude) {
  constexpr int Prelude = 250;
  int Cost = HasPrelude ? Prelude : 0;
  for (auto [Index, Price] : llvm::enumerate(Costs))
    Cost +=
        (Index <= std::min(A.Top, B.Top) ? Price.Base : 0) +
        Price.PerHeader * intersect(A.ByTier[Index], B.ByTier[Index]).size();
  return Cost;
}

/// Loading a precompiled header is about this many times faster than parsing
/// it.
constexpr int LoadSpeedup = 30;

int saving(const Profile &Header, const Profile &Unit, bool HasPrelude) {
  if (Header.Top > std::max(Unit.Top, HasPrelude ? CxxLibrary : CLibrary) ||
      !std::ranges::includes(Unit.ByTier[Api], Header.ByTier[Api]))
    return 0;
  return std::max(0, sharedCost(Header, Unit, HasPrelude) -
                         sharedCost(Header, Header, HasPrelude) / LoadSpeedup);
}

/// The distinct lists of headers, each with the number of its units.
using Demand = std::vector<std::pair<Profile, int>>;

/// Returns the pairwise intersections of the most frequent sets of Api headers.
std::set<HeaderList> commonApis(const Demand &Units) {
  constexpr size_t MaxSources = 40;
  std::map<HeaderList, int> Counts;
  for (const auto &[Unit, Count] : Units)
    Counts[Unit.ByTier[Api]] += Count;
  auto MostFrequent = llvm::to_vector(llvm::make_pointer_range(Counts));
  llvm::stable_sort(MostFrequent, [](const auto *A, const auto *B) {
    return A->second > B->second;
  });
  MostFrequent.truncate(std::min(MostFrequent.size(), MaxSources));

  std::set<HeaderList> Common = {{}};
  for (auto [Index, A] : llvm::enumerate(MostFrequent))
    for (const auto *B : llvm::drop_begin(MostFrequent, Index))
      Common.insert(intersect(A->first, B->first));
  return Common;
}

/// Returns \p Apis together with the headers, up to the tier \p Top, that are
/// popular among the units which include all of \p Apis and reach that tier.
HeaderList withPopularHeaders(HeaderList Apis, Tier Top, const Demand &Units) {
  std::map<StringRef, int> Counts;
  int Users = 0;
  for (const auto &[Unit, Count] : Units) {
    if (Unit.Top < Top || !std::ranges::includes(Unit.ByTier[Api], Apis))
      continue;
    Users += Count;
    for (const HeaderList &Names : ArrayRef(Unit.ByTier).take_front(Top + 1))
      for (StringRef Name : Names)
        Counts[Name] += Count;
  }
  // The most frequent header of the top tier is always added, since it brings
  // in the files that all headers of that tier include.
  int MaxCount = 0;
  for (auto [Name, Count] : Counts)
    MaxCount = std::max(MaxCount, tierOf(Name) == Top ? Count : 0);
  for (auto [Name, Count] : Counts)
    if (Count >= 2 + Users / LoadSpeedup ||
        (Count == MaxCount && tierOf(Name) == Top))
      Apis.emplace_back(Name);
  llvm::sort(Apis);
  return Apis;
}

} // namespace

bool mayBeUnrequested(StringRef Name) { return tierOf(Name) != Api; }

unsigned parseCost(const HeaderList &Headers, bool HasPrelude) {
  Profile Contents(Headers);
  return sharedCost(Contents, Contents, HasPrelude);
}

unsigned timeSaved(const HeaderList &Precompiled, const HeaderList &Wanted,
                   bool HasPrelude) {
  return saving(Profile(Precompiled), Profile(Wanted), HasPrelude);
}

std::vector<HeaderList> chooseHeaders(ArrayRef<HeaderList> Wanted,
                                      ArrayRef<HeaderList> Existing,
                                      bool HasPrelude) {
  std::map<HeaderList, int> Distinct;
  for (const HeaderList &Headers : Wanted)
    ++Distinct[Headers];
  Demand Units(Distinct.begin(), Distinct.end());

  struct Candidate {
    HeaderList Headers;
    int Cost = 0;
    /// The time saved for each element of Units.
    std::vector<int> Savings;
  };
  auto Evaluate = [&](const HeaderList &Headers) {
    Profile Contents(Headers);
    Candidate Result{Headers, sharedCost(Contents, Contents, HasPrelude)};
    for (const Profile &Unit : llvm::make_first_range(Units))
      Result.Savings.push_back(saving(Contents, Unit, HasPrelude));
    return Result;
  };
  std::vector<int> Saved(Units.size());
  auto Take = [&](const Candidate &Taken) {
    for (auto [Best, Saving] : llvm::zip(Saved, Taken.Savings))
      Best = std::max(Best, Saving);
  };
  auto Gain = [&](const Candidate &Option) {
    // Writing the file adds half to the time of the parse, and a worker has to
    // be started.
    int Sum = -(Option.Cost * 3 / 2 + 80);
    for (auto [Unit, Best, Saving] : llvm::zip(Units, Saved, Option.Savings))
      Sum += Unit.second * std::max(0, Saving - Best);
    return Sum;
  };

  for (const HeaderList &Headers : Existing)
    Take(Evaluate(Headers));
  std::vector<Candidate> Candidates;
  for (const HeaderList &Apis : commonApis(Units))
    for (Tier Top : {CLibrary, CxxLibrary, Utilities, Algorithms, Frameworks})
      Candidates.push_back(Evaluate(withPopularHeaders(Apis, Top, Units)));
  const std::vector<int> SavedByExisting = Saved;
  std::vector<const Candidate *> Chosen;
  for (;;) {
    const Candidate &Best = *std::ranges::max_element(Candidates, {}, Gain);
    if (Gain(Best) <= 0)
      break;
    Take(Best);
    Chosen.push_back(&Best);
  }
  // A later choice may serve the units of an earlier one nearly as well.
  std::vector<HeaderList> Kept;
  for (const Candidate *&Doubted : Chosen) {
    const Candidate *Own = std::exchange(Doubted, nullptr);
    Saved = SavedByExisting;
    for (const Candidate *Other : Chosen)
      if (Other)
        Take(*Other);
    if (Gain(*Own) > 0)
      Kept.push_back((Doubted = Own)->Headers);
  }
  return Kept;
}

} // namespace cutidy
