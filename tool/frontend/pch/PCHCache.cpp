#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/pch/PCHBuilder.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"
#include <set>

using llvm::ArrayRef;

namespace cutidy {

static std::string indexKey(const std::vector<std::string> &Shared) {
  return "catalogue " + encode(Shared);
}

static std::string headerKey(const std::vector<std::string> &Shared,
                             const HeaderList &Headers) {
  return "precompiled " + encode(Shared) + encode(Headers);
}

template <class Lists>
static const HeaderList *bestOf(const Lists &Offered, const HeaderList &Wanted,
                                bool IsCuda) {
  const HeaderList *Best = nullptr;
  unsigned Most = 0;
  for (const HeaderList &Headers : Offered)
    if (unsigned Saved = timeSaved(Headers, Wanted, IsCuda); Saved > Most) {
      Most = Saved;
      Best = &Headers;
    }
  return Best;
}

void PCHCache::load(const Command &Shared, ArrayRef<HeaderList> Wanted,
                    DependencyChecker &Disk) {
  CommandEntry &Own = Entries[Shared];
  if (std::optional<Blob> Entry =
          Cache ? Cache->get(indexKey(Shared)) : std::nullopt)
    Own.Known = decode<StoredIndex>(Entry->Bytes).value_or(StoredIndex());

  bool IsCuda = llvm::is_contained(Shared, "cuda");
  std::erase_if(Own.Ready, [&](const auto &Entry) {
    return !Disk.isUpToDate(Entry.second.Contents.Dependencies);
  });
  // Only the best for each unit is loaded. Those that are gone are forgotten.
  for (const HeaderList &Headers : std::set(Wanted.begin(), Wanted.end()))
    while (const HeaderList *Best = bestOf(Own.Known.Stored, Headers, IsCuda)) {
      if (Own.Ready.contains(*Best))
        break;
      std::optional<Blob> Entry = Cache->get(headerKey(Shared, *Best));
      auto Header = Entry ? PrecompiledHeader::unpack(*Entry) : std::nullopt;
      if (Header && Disk.isUpToDate(Header->Contents.Dependencies))
        Own.Ready.emplace(*Best, std::move(*Header));
      else
        std::erase(Own.Known.Stored, HeaderList(*Best));
    }
}

void PCHCache::build(std::vector<BuildJob> Jobs) {
  llvm::stable_sort(Jobs, [](const BuildJob &A, const BuildJob &B) {
    return A.Cost > B.Cost;
  });
  size_t Finished = 0;
  runInWorkers(
      Jobs.size(), Limits,
      [&](size_t Index) {
        return precompile(*Jobs[Index].Shared, Jobs[Index].Headers);
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        const auto &[Shared, Headers, Cost] = Jobs[Index];
        CommandEntry &Own = Entries[*Shared];
        Observer.progress(Finished++, Jobs.size(), "");
        if (!Packed) {
          Observer.trace("did not get " + describe(Headers) + ": " +
                         llvm::toString(Packed.takeError()));
          Own.Broken.push_back(Headers);
          return;
        }
        Observer.trace("got " + describe(Headers));
        if (auto Header = PrecompiledHeader::unpack(Blob::copyOf(*Packed)))
          Own.Ready.emplace(Headers, std::move(*Header));
        if (Cache) {
          Cache->put(headerKey(*Shared, Headers), *Packed);
          Own.Known.Stored.push_back(Headers);
        }
      });
}

void PCHCache::remember(const Command &Shared, ArrayRef<HeaderList> Wanted) {
  constexpr size_t MaxWanted = 8;
  StoredIndex &Known = Entries[Shared].Known;
  llvm::append_range(Known.Wanted, Wanted);
  Known.Wanted = ArrayRef(Known.Wanted).take_back(MaxWanted).vec();
  Cache->put(indexKey(Shared), encode(Known));
}

const PrecompiledHeader *PCHCache::bestFor(const DependencyScan &Unit) {
  const auto &Ready = Entries[Unit.Command.Shared].Ready;
  const HeaderList *Best = bestOf(llvm::make_first_range(Ready),
                                  precompilableIn(Unit), Unit.Command.IsCuda);
  return Best ? &Ready.at(*Best) : nullptr;
}

std::vector<const PrecompiledHeader *>
PCHCache::provide(ArrayRef<const DependencyScan *> Units,
                  DependencyChecker &Disk) {
  std::map<Command, std::vector<HeaderList>> Demand;
  for (const DependencyScan *Unit : Units)
    Demand[Unit->Command.Shared].push_back(precompilableIn(*Unit));

  std::vector<BuildJob> Jobs;
  for (const auto &[Shared, Wanted] : Demand) {
    load(Shared, Wanted, Disk);
    const CommandEntry &Own = Entries[Shared];
    std::vector<HeaderList> Expected = Wanted, Have = Own.Broken;
    llvm::append_range(Expected, Own.Known.Wanted);
    // For tests, whose few files would never repay a precompiled header.
    if (llvm::sys::Process::GetEnv("CUTIDY_ALWAYS_PRECOMPILE"))
      for (unsigned Copies = 100; Copies > 0; --Copies)
        llvm::append_range(Expected, Wanted);
    llvm::append_range(Have, Own.Known.Stored);
    llvm::append_range(Have, llvm::make_first_range(Own.Ready));
    bool IsCuda = llvm::is_contained(Shared, "cuda");
    for (const HeaderList &Headers : chooseHeaders(Expected, Have, IsCuda))
      if (llvm::any_of(Wanted, [&](const HeaderList &All) {
            return timeSaved(Headers, All, IsCuda) > 0;
          }))
        Jobs.push_back({&Shared, Headers, parseCost(Headers, IsCuda)});
  }
  build(std::move(Jobs));
  if (Cache)
    for (const auto &[Shared, Wanted] : Demand)
      remember(Shared, Wanted);

  std::vector<const PrecompiledHeader *> Best;
  for (const DependencyScan *Unit : Units)
    Best.push_back(bestFor(*Unit));
  return Best;
}

} // namespace cutidy
