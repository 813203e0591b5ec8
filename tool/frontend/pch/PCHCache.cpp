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
  unsigned Most = 0;
  for (const HeaderList &Headers : Offered)
    if (unsigned Saved = timeSaved(Headers, Wanted, Shared.isGpuLanguage());
        Saved > Most) {
      Most = Saved;
      Best = &Headers;
    }
  return Best;
}

void PCHCache::load(Group &Own, ArrayRef<HeaderList> Wanted,
                    DependencyChecker &Disk) {
  if (std::optional<Blob> Entry =
          Cache ? Cache->get(indexKey(Own.Shared)) : std::nullopt)
    Own.Index = decode<StoredIndex>(Entry->Bytes).value_or(StoredIndex());
  std::erase_if(Own.Ready, [&](const auto &Entry) {
    return !Disk.isUpToDate(Entry.second.Contents.Dependencies);
  });

  // Only the best for each unit is loaded. Those that are gone are forgotten.
  for (const HeaderList &Headers : std::set(Wanted.begin(), Wanted.end()))
    while (const HeaderList *Best =
               bestOf(Own.Index.Stored, Headers, Own.Shared)) {
      if (Own.Ready.contains(*Best))
        break;
      std::optional<Blob> Entry = Cache->get(headerKey(Own.Shared, *Best));
      auto Header = Entry ? PrecompiledHeader::unpack(*Entry) : std::nullopt;
      if (Header && Disk.isUpToDate(Header->Contents.Dependencies))
        Own.Ready.emplace(*Best, std::move(*Header));
      else
        std::erase(Own.Index.Stored, HeaderList(*Best));
    }
}

void PCHCache::planBuilds(Group &Own, ArrayRef<HeaderList> Wanted,
                          std::vector<BuildJob> &Jobs) {
  std::vector<HeaderList> Expected = Wanted, Have = Own.Broken;
  llvm::append_range(Expected, Own.Index.Wanted);
  // This is for tests, whose few files would never repay a precompiled header.
  if (llvm::sys::Process::GetEnv("CUTIDY_ALWAYS_PRECOMPILE"))
    for (unsigned Copies = 100; Copies > 0; --Copies)
      llvm::append_range(Expected, Wanted);
  llvm::append_range(Have, Own.Index.Stored);
  llvm::append_range(Have, llvm::make_first_range(Own.Ready));

  bool HasPrelude = Own.Shared.isGpuLanguage();
  for (const HeaderList &Headers : chooseHeaders(Expected, Have, HasPrelude))
    if (llvm::any_of(Wanted, [&](const HeaderList &All) {
          return timeSaved(Headers, All, HasPrelude) > 0;
        }))
      Jobs.push_back({&Own, Headers, parseCost(Headers, HasPrelude)});
}

void PCHCache::build(std::vector<BuildJob> Jobs) {
  llvm::stable_sort(Jobs, [](const BuildJob &A, const BuildJob &B) {
    return A.Cost > B.Cost;
  });
  size_t Finished = 0;
  runInWorkers(
      Jobs.size(), Limits,
      [&](size_t Index) {
        return precompile(Jobs[Index].For->Shared, Jobs[Index].Headers);
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        const auto &[Own, Headers, Cost] = Jobs[Index];
        std::string Description = describePCH(Headers, Own->Shared);
        Observer.progress(Finished++, Jobs.size(), "");
        if (!Packed) {
          Observer.trace("did not get " + Description + ": " +
                         llvm::toString(Packed.takeError()));
          Own->Broken.push_back(Headers);
          return;
        }
        Observer.trace("got " + Description);
        if (auto Header = PrecompiledHeader::unpack(Blob::copyOf(*Packed)))
          Own->Ready.emplace(Headers, std::move(*Header));
        if (Cache) {
          Cache->put(headerKey(Own->Shared, Headers), *Packed);
          Own->Index.Stored.push_back(Headers);
        }
      });
}

void PCHCache::remember(Group &Own, ArrayRef<HeaderList> Wanted) {
  constexpr size_t MaxWanted = 8;
  llvm::append_range(Own.Index.Wanted, Wanted);
  Own.Index.Wanted = ArrayRef(Own.Index.Wanted).take_back(MaxWanted).vec();
  Cache->put(indexKey(Own.Shared), encode(Own.Index));
}

std::vector<const PrecompiledHeader *>
PCHCache::provide(ArrayRef<PCHRequest> Requests, DependencyChecker &Disk) {
  std::vector<Group *> GroupOf;
  llvm::MapVector<Group *, std::vector<HeaderList>> Demand;
  for (const auto &[Shared, Wanted] : Requests) {
    GroupOf.push_back(
        &Groups.try_emplace(encode(Shared), Group{Shared}).first->second);
    Demand[GroupOf.back()].push_back(Wanted);
  }

  std::vector<BuildJob> Jobs;
  for (const auto &[Own, Wanted] : Demand) {
    load(*Own, Wanted, Disk);
    planBuilds(*Own, Wanted, Jobs);
  }
  build(std::move(Jobs));
  if (Cache)
    for (const auto &[Own, Wanted] : Demand)
      remember(*Own, Wanted);

  std::vector<const PrecompiledHeader *> Chosen;
  for (auto [Request, Own] : llvm::zip(Requests, GroupOf)) {
    const HeaderList *Best =
        bestOf(llvm::make_first_range(Own->Ready), Request.Wanted, Own->Shared);
    Chosen.push_back(Best ? &Own->Ready.at(*Best) : nullptr);
  }
  return Chosen;
}

} // namespace cutidy
