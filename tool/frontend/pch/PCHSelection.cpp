// Greedily takes the set that saves most after the cost of building it. A
// candidate is a few of the toolkit's C headers that units have in common, and
// the other headers that are popular among those units.

#include "tool/frontend/pch/PCHSelection.h"
#include "tool/scan/StandardHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <array>
#include <map>
#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace cutidy {

HeaderList precompilableIn(const DependencyScan &Unit,
                           const CompileCommand &Command) {
  const HeaderTraits &Traits = platform(Command.Gpu).Headers;
  HeaderList Headers;
  for (StringRef Name : Unit.LibraryHeaders) {
    // assert.h has no include guard, and has to be read anew each time.
    bool MustStay = Name.contains("assert") ||
                    llvm::any_of(Traits.OrderDependent, [&](StringRef Part) {
                      return Name.contains(Part);
                    });
    if (!MustStay && !(Command.isGpuLanguage() &&
                       llvm::is_contained(Traits.InPrelude, Name)))
      Headers.emplace_back(Name);
  }
  return Headers;
}

namespace {

/// A header of one tier includes much of the tiers before it.
enum Tier : uint8_t { CLibrary, CxxLibrary, Utilities, Algorithms, Api };

/// Headers of one tier include much the same, so the first costs most.
struct TierCost {
  int First;
  int Each;
};
constexpr TierCost Costs[] = {
    {5, 3}, {200, 20}, {300, 40}, {1200, 60}, {0, 30}};

Tier tierOf(StringRef Name) {
  auto Begins = [&](StringRef Prefix) { return Name.starts_with(Prefix); };
  for (const Platform *Gpu : platforms()) {
    if (llvm::any_of(Gpu->Headers.Algorithms, Begins))
      return Algorithms;
    if (llvm::any_of(Gpu->Headers.Utilities, Begins))
      return Utilities;
  }
  if (isCxxHeader(Name))
    return CxxLibrary;
  return isCHeader(Name) ? CLibrary : Api;
}

/// A list of headers, as the cost model sees it.
struct Profile {
  explicit Profile(const HeaderList &Headers) {
    for (const std::string &Name : Headers) {
      Tier Own = tierOf(Name);
      ByTier[Own].push_back(Name);
      if (Own != Api)
        Top = std::max(Top, Own);
    }
  }

  std::array<HeaderList, Api + 1> ByTier;
  Tier Top = CLibrary;
};

HeaderList inBoth(const HeaderList &A, const HeaderList &B) {
  HeaderList Both;
  std::ranges::set_intersection(A, B, std::back_inserter(Both));
  return Both;
}

int sharedCost(const Profile &A, const Profile &B, bool HasPrelude) {
  constexpr int Prelude = 250;
  int Cost = HasPrelude ? Prelude : 0;
  for (auto [Index, Price] : llvm::enumerate(Costs))
    Cost += (Index <= std::min(A.Top, B.Top) ? Price.First : 0) +
            Price.Each * inBoth(A.ByTier[Index], B.ByTier[Index]).size();
  return Cost;
}

/// Loading takes about this part of the time of parsing.
constexpr int LoadFraction = 30;

int saving(const Profile &Header, const Profile &Unit, bool HasPrelude) {
  if (Header.Top > std::max(Unit.Top, HasPrelude ? CxxLibrary : CLibrary) ||
      !std::ranges::includes(Unit.ByTier[Api], Header.ByTier[Api]))
    return 0;
  return std::max(0, sharedCost(Header, Unit, HasPrelude) -
                         sharedCost(Header, Header, HasPrelude) / LoadFraction);
}

/// The distinct lists of headers, each with the number of its units.
using Demand = std::vector<std::pair<Profile, int>>;

std::set<HeaderList> commonApis(const Demand &Units) {
  constexpr size_t MaxSources = 40;
  std::map<HeaderList, int> Counts;
  for (const auto &[Unit, Count] : Units)
    Counts[Unit.ByTier[Api]] += Count;
  auto Commonest = llvm::to_vector(llvm::make_pointer_range(Counts));
  llvm::stable_sort(Commonest, [](const auto *A, const auto *B) {
    return A->second > B->second;
  });
  Commonest.truncate(std::min(Commonest.size(), MaxSources));

  std::set<HeaderList> Common = {{}};
  for (auto [Index, A] : llvm::enumerate(Commonest))
    for (const auto *B : llvm::drop_begin(Commonest, Index))
      Common.insert(inBoth(A->first, B->first));
  return Common;
}

/// \p Apis, and what pays for the units that include them and reach \p Top.
HeaderList withPopular(HeaderList Apis, Tier Top, const Demand &Units) {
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
  // The commonest of the top tier brings in what all of them include.
  int Most = 0;
  for (auto [Name, Count] : Counts)
    Most = std::max(Most, tierOf(Name) == Top ? Count : 0);
  for (auto [Name, Count] : Counts)
    if (Count >= 2 + Users / LoadFraction ||
        (Count == Most && tierOf(Name) == Top))
      Apis.emplace_back(Name);
  llvm::sort(Apis);
  return Apis;
}

} // namespace

bool mayBeSpare(StringRef Name) { return tierOf(Name) != Api; }

unsigned parseCost(const HeaderList &Headers, bool HasPrelude) {
  Profile Own(Headers);
  return sharedCost(Own, Own, HasPrelude);
}

unsigned timeSaved(const HeaderList &PrecompiledHeader,
                   const HeaderList &Wanted, bool HasPrelude) {
  return saving(Profile(PrecompiledHeader), Profile(Wanted), HasPrelude);
}

std::vector<HeaderList> chooseHeaders(ArrayRef<HeaderList> Wanted,
                                      ArrayRef<HeaderList> Have,
                                      bool HasPrelude) {
  std::map<HeaderList, int> Distinct;
  for (const HeaderList &Headers : Wanted)
    ++Distinct[Headers];
  Demand Units(Distinct.begin(), Distinct.end());

  struct Candidate {
    HeaderList Headers;
    int Cost = 0;
    /// For each of Units.
    std::vector<int> Savings;
  };
  auto Judge = [&](const HeaderList &Headers) {
    Profile Own(Headers);
    Candidate Judged{Headers, sharedCost(Own, Own, HasPrelude)};
    for (const Profile &Unit : llvm::make_first_range(Units))
      Judged.Savings.push_back(saving(Own, Unit, HasPrelude));
    return Judged;
  };
  std::vector<int> Saved(Units.size());
  auto Take = [&](const Candidate &Taken) {
    for (auto [Best, Own] : llvm::zip(Saved, Taken.Savings))
      Best = std::max(Best, Own);
  };
  auto Gain = [&](const Candidate &Next) {
    // Writing adds half to the parse, and a worker has to be started.
    int Sum = -(Next.Cost * 3 / 2 + 80);
    for (auto [Unit, Best, Own] : llvm::zip(Units, Saved, Next.Savings))
      Sum += Unit.second * std::max(0, Own - Best);
    return Sum;
  };

  for (const HeaderList &Headers : Have)
    Take(Judge(Headers));
  std::vector<Candidate> Candidates;
  for (const HeaderList &Apis : commonApis(Units))
    for (Tier Top : {CLibrary, CxxLibrary, Utilities, Algorithms})
      Candidates.push_back(Judge(withPopular(Apis, Top, Units)));
  std::vector<HeaderList> Chosen;
  for (;;) {
    const Candidate &Best = *std::ranges::max_element(Candidates, {}, Gain);
    if (Gain(Best) <= 0)
      return Chosen;
    Take(Best);
    Chosen.push_back(Best.Headers);
  }
}

} // namespace cutidy
