// Greedily takes the set that saves most after the cost of building it. The
// candidates are what units include, and what two of them have in common.

#include "tool/engine/precompiled/Choice.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <map>
#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace cutidy {

HeaderList hoistableIn(const UnitSurvey &Unit) {
  // assert.h is read anew each time. The others include a graphics API, whose
  // loaders rely on coming first.
  static constexpr StringRef Bound[] = {"assert", "GL", "gl_", "VDPAU",
                                        "vdpau"};
  // nvcc.h has included these.
  static constexpr StringRef InPrelude[] = {"cmath",
                                            "cstdlib",
                                            "ctype.h",
                                            "math.h",
                                            "stdio.h",
                                            "stdlib.h",
                                            "string.h",
                                            "time.h",
                                            "new",
                                            "cuda_runtime.h",
                                            "cuda_runtime_api.h",
                                            "vector_types.h"};
  HeaderList Headers;
  for (StringRef Name : Unit.Libraries)
    if (llvm::none_of(Bound,
                      [&](StringRef Part) { return Name.contains(Part); }) &&
        !(Unit.Command.IsCuda && llvm::is_contained(InPrelude, Name)))
      Headers.emplace_back(Name);
  return Headers;
}

namespace {
/// Headers of one family include much the same, so the first costs most.
struct Family {
  bool (*Has)(StringRef Name);
  unsigned First;
  unsigned Each;
};
} // namespace

static bool isAlgorithms(StringRef Name) {
  return Name.starts_with("thrust/") || Name.starts_with("cub/");
}

bool isCccl(StringRef Name) {
  return isAlgorithms(Name) || Name.starts_with("cuda/") ||
         Name.starts_with("cooperative_groups");
}

static bool isCLibrary(StringRef Name) {
  return isStandardHeader(Name) &&
         (Name.ends_with(".h") ||
          isStandardHeader((Name.drop_front() + ".h").str()));
}

static bool isCxxLibrary(StringRef Name) {
  return isStandardHeader(Name) && !isCLibrary(Name);
}

constexpr Family Families[] = {
    {isCLibrary, 5, 3},
    {isCxxLibrary, 0, 20},
    {[](StringRef Name) { return isCxxLibrary(Name) || isAlgorithms(Name); },
     200, 0},
    {[](StringRef Name) { return !isStandardHeader(Name); }, 20, 20},
    {isCccl, 250, 30},
    {isAlgorithms, 700, 100},
};

unsigned parseCost(const HeaderList &Headers, bool IsCuda) {
  constexpr unsigned Prelude = 150;
  unsigned Cost = IsCuda ? Prelude : 0;
  for (const Family &Kind : Families)
    if (unsigned Count = llvm::count_if(Headers, Kind.Has))
      Cost += Kind.First + Count * Kind.Each;
  return Cost;
}

static std::set<HeaderList>
candidatesFrom(const std::map<HeaderList, unsigned> &Demand) {
  constexpr size_t MaxSources = 100;
  auto Commonest = llvm::to_vector(llvm::make_pointer_range(Demand));
  llvm::stable_sort(Commonest, [](const auto *A, const auto *B) {
    return A->second > B->second;
  });
  Commonest.truncate(std::min(Commonest.size(), MaxSources));

  std::set<HeaderList> Candidates = {{}};
  for (auto [Index, A] : llvm::enumerate(Commonest))
    for (const auto *B : llvm::drop_begin(Commonest, Index)) {
      HeaderList Common;
      std::ranges::set_intersection(A->first, B->first,
                                    std::back_inserter(Common));
      Candidates.insert(std::move(Common));
    }
  return Candidates;
}

std::vector<HeaderList> chooseHeaders(ArrayRef<HeaderList> Wanted,
                                      ArrayRef<HeaderList> Have, bool IsCuda) {
  std::map<HeaderList, unsigned> Demand;
  for (const HeaderList &Headers : Wanted)
    ++Demand[Headers];

  struct Candidate {
    HeaderList Headers;
    int Cost = 0;
    /// The index in Demand and the count of each list that holds Headers.
    std::vector<std::pair<unsigned, int>> Users;
  };
  auto Judge = [&](const HeaderList &Headers) {
    Candidate Judged{Headers, static_cast<int>(parseCost(Headers, IsCuda))};
    for (auto [Index, Entry] : llvm::enumerate(Demand))
      if (std::ranges::includes(Entry.first, Headers))
        Judged.Users.emplace_back(Index, Entry.second);
    return Judged;
  };
  std::vector<int> Saved(Demand.size());
  auto Take = [&](const Candidate &Taken) {
    for (auto [Index, Count] : Taken.Users)
      Saved[Index] = std::max(Saved[Index], Taken.Cost);
  };
  auto Gain = [&](const Candidate &Next) {
    // Writing adds half to the parse, and a worker has to be started.
    int Sum = -(Next.Cost * 3 / 2 + 80);
    for (auto [Index, Count] : Next.Users)
      Sum += Count * std::max(0, Next.Cost - Saved[Index]);
    return Sum;
  };

  for (const HeaderList &Headers : Have)
    Take(Judge(Headers));
  std::vector<Candidate> Candidates;
  for (const HeaderList &Headers : candidatesFrom(Demand))
    Candidates.push_back(Judge(Headers));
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
