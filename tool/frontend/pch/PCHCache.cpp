#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/pch/PCHBuilder.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Process.h"
#include <set>

namespace cutidy {

using llvm::ArrayRef;

static std::string indexKey(const CompileCommand &Shared) {
  return "index " + encode(Shared);
}

static std::string headerKey(const CompileCommand &Shared,
                             const HeaderList &Headers) {
  return "precompiled " + encode(Shared) + encode(Headers);
}

/// Returns the list in \p Offered that saves the most time, or null.
template <class Lists>
static const HeaderList *bestOf(const Lists &Offered, const HeaderList &Wanted,
                                const CompileCommand &Shared) {
  const HeaderList *Best = nullptr;
  unsigned MaxSaved = 0;
  for (const HeaderList &Headers : Offered)
    if (unsigned Saved = timeSaved(Headers, Wanted, Shared.isGpuLanguage());
        Saved > MaxSaved) {
      MaxSaved = Saved;
      Best = &Headers;
    }
  return Best;
}

void PCHCache::load(Group &Target, ArrayRef<HeaderList> Wanted,
                    DependencyChecker &Checker) {
  if (std::optional<Blob> Entry =
          Cache ? Cache->get(indexKey(Target.Shared)) : std::nullopt)
    Target.Index = decode<StoredIndex>(Entry->Bytes).value_or(StoredIndex());
  std::erase_if(Target.Ready, [&](const auto &Entry) {
    return !Checker.isUpToDate(Entry.second.Contents.Dependencies);
  });

  // Load only the best header for each unit. One that is missing or out of date
  // is dropped from the index, and the next best is tried.
  for (const HeaderList &Headers : std::set(Wanted.begin(), Wanted.end()))
    while (const HeaderList *Best =
               bestOf(Target.Index.Stored, Headers, Target.Shared)) {
      if (Target.Ready.contains(*Best))
        break;
      std::optional<Blob> Entry = Cache->get(headerKey(Target.Shared, *Best));
      auto Header = Entry ? PrecompiledHeader::unpack(*Entry) : std::nullopt;
      if (Header && Checker.isUpToDate(Header->Contents.Dependencies))
        Target.Ready.emplace(*Best, std::move(*Header));
      else
        std::erase(Target.Index.Stored, HeaderList(*Best));
    }
}

void PCHCache::planBuilds(Group &Target, ArrayRef<HeaderList> Wanted,
                          ArrayRef<HeaderList> Possible,
                          std::vector<BuildJob> &Jobs) {
  std::vector<HeaderList> Expected = Wanted, Existing = Target.Failed;
  // The same units come again when their fixes are verified, which is no sign
  // that a later run will want them.
  if (!std::exchange(Target.HasPlanned, true))
    llvm::append_range(Expected, Target.Index.Wanted);
  // This is for tests, whose few files would never repay a precompiled header.
  if (llvm::sys::Process::GetEnv("CUTIDY_ALWAYS_PRECOMPILE"))
    for (unsigned Copies = 100; Copies > 0; --Copies)
      llvm::append_range(Expected, Wanted);
  llvm::append_range(Existing, Target.Index.Stored);
  llvm::append_range(Existing, llvm::make_first_range(Target.Ready));

  bool HasPrelude = Target.Shared.isGpuLanguage();
  auto IsOfUse = [&](const HeaderList &Headers) {
    return llvm::any_of(Wanted, [&](const HeaderList &All) {
      return timeSaved(Headers, All, HasPrelude) > 0;
    });
  };
  std::vector<HeaderList> Chosen =
      chooseHeaders(Expected, Existing, HasPrelude);
  llvm::erase_if(Chosen, std::not_fn(IsOfUse));
  if (!Chosen.empty() && !Possible.empty()) {
    // One larger header costs less than a small one now and a large one later.
    llvm::append_range(Expected, Possible);
    std::vector<HeaderList> Larger =
        chooseHeaders(Expected, Existing, HasPrelude);
    for (HeaderList &Headers : Chosen)
      if (const HeaderList *Best = bestOf(Larger, Headers, Target.Shared);
          Best && std::ranges::includes(*Best, Headers))
        Headers = *Best;
  }
  for (const HeaderList &Headers : std::set(Chosen.begin(), Chosen.end()))
    Jobs.push_back({&Target, Headers, parseCost(Headers, HasPrelude)});
}

void PCHCache::build(std::vector<BuildJob> Jobs) {
  llvm::stable_sort(Jobs, [](const BuildJob &A, const BuildJob &B) {
    return A.Cost > B.Cost;
  });
  size_t Finished = 0;
  runInWorkers(
      Jobs.size(), Limits,
      [&](size_t Index) {
        return precompile(Jobs[Index].Owner->Shared, Jobs[Index].Headers);
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        const auto &[Target, Headers, Cost] = Jobs[Index];
        std::string Description = describePCH(Headers, Target->Shared);
        Observer.progress(Finished++, Jobs.size(), "");
        if (!Packed) {
          Observer.trace("did not get " + Description + ": " +
                         llvm::toString(Packed.takeError()));
          Target->Failed.push_back(Headers);
          return;
        }
        Observer.trace("got " + Description);
        if (auto Header = PrecompiledHeader::unpack(Blob::copyOf(*Packed)))
          Target->Ready.emplace(Headers, std::move(*Header));
        if (Cache) {
          Cache->put(headerKey(Target->Shared, Headers), *Packed);
          Target->Index.Stored.push_back(Headers);
        }
      });
}

void PCHCache::saveIndex(Group &Target, ArrayRef<HeaderList> Wanted) {
  constexpr size_t MaxWanted = 8;
  llvm::append_range(Target.Index.Wanted, Wanted);
  Target.Index.Wanted =
      ArrayRef(Target.Index.Wanted).take_back(MaxWanted).vec();
  Cache->put(indexKey(Target.Shared), encode(Target.Index));
}

const PrecompiledHeader *PCHCache::headerFor(const PCHRequest &Request,
                                             const Group &Offering) {
  const HeaderList *Best = bestOf(llvm::make_first_range(Offering.Ready),
                                  Request.Wanted, Offering.Shared);
  if (!Best)
    return nullptr;
  // A macro that the headers never read makes no difference to them.
  const PrecompiledHeader &Header = Offering.Ready.at(*Best);
  CompileCommand Relevant = Request.Shared;
  llvm::erase_if(Relevant.Flags, [&](const Flag &Option) {
    return Option.isMacro() && !Header.readsIdentifier(Option.macroName()) &&
           !llvm::is_contained(Offering.Shared.Flags, Option);
  });
  return Relevant == Offering.Shared ? &Header : nullptr;
}

std::vector<const PrecompiledHeader *>
PCHCache::getOrBuild(ArrayRef<PCHRequest> Requests,
                     ArrayRef<PCHRequest> Possible,
                     DependencyChecker &Checker) {
  std::vector<Group *> GroupOf;
  llvm::MapVector<Group *, std::vector<HeaderList>> Demand;
  for (const auto &[Shared, Wanted] : Requests) {
    GroupOf.push_back(
        &Groups.try_emplace(encode(Shared), Group{Shared}).first->second);
    Demand[GroupOf.back()].push_back(Wanted);
  }

  llvm::StringMap<std::vector<HeaderList>> PossibleDemand;
  for (const auto &[Shared, Wanted] : Possible)
    PossibleDemand[encode(Shared)].push_back(Wanted);

  std::vector<BuildJob> Jobs;
  for (const auto &[Target, Wanted] : Demand) {
    load(*Target, Wanted, Checker);
    planBuilds(*Target, Wanted, PossibleDemand[encode(Target->Shared)], Jobs);
  }
  build(std::move(Jobs));
  if (Cache)
    for (const auto &[Target, Wanted] : Demand)
      saveIndex(*Target, Wanted);

  std::vector<const PrecompiledHeader *> Chosen;
  for (auto [Request, Target] : llvm::zip(Requests, GroupOf)) {
    const PrecompiledHeader *Header = headerFor(Request, *Target);
    for (const Group *Other : llvm::make_first_range(Demand))
      if (!Header && Other != Target)
        Header = headerFor(Request, *Other);
    Chosen.push_back(Header);
  }
  return Chosen;
}

} // namespace cutidy
