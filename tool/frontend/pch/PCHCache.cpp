#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/pch/PCHBuilder.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"
#include <set>

using llvm::ArrayRef;

namespace cutidy {

static std::string catalogueKey(const std::vector<std::string> &Shared) {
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

void PrecompiledPool::load(const Command &Shared, ArrayRef<HeaderList> Wanted,
                           FootprintChecker &Disk) {
  Shelf &Own = Shelves[Shared];
  if (std::optional<Blob> Entry =
          Cache ? Cache->get(catalogueKey(Shared)) : std::nullopt)
    Own.Known = decode<Catalogue>(Entry->Bytes).value_or(Catalogue());

  bool IsCuda = llvm::is_contained(Shared, "cuda");
  std::erase_if(Own.Ready, [&](const auto &Entry) {
    return !Disk.holds(Entry.second.Contents.Basis);
  });
  // Only the best for each unit is loaded. Those that are gone are forgotten.
  for (const HeaderList &Headers : std::set(Wanted.begin(), Wanted.end()))
    while (const HeaderList *Best = bestOf(Own.Known.Stored, Headers, IsCuda)) {
      if (Own.Ready.contains(*Best))
        break;
      std::optional<Blob> Entry = Cache->get(headerKey(Shared, *Best));
      auto Header = Entry ? Precompiled::unpack(*Entry) : std::nullopt;
      if (Header && Disk.holds(Header->Contents.Basis))
        Own.Ready.emplace(*Best, std::move(*Header));
      else
        std::erase(Own.Known.Stored, HeaderList(*Best));
    }
}

void PrecompiledPool::build(std::vector<Order> Orders) {
  llvm::stable_sort(
      Orders, [](const Order &A, const Order &B) { return A.Cost > B.Cost; });
  size_t Finished = 0;
  runInWorkers(
      Orders.size(), Limits,
      [&](size_t Index) {
        return precompile(*Orders[Index].Shared, Orders[Index].Headers);
      },
      [&](size_t Index, llvm::Expected<std::string> Packed) {
        const auto &[Shared, Headers, Cost] = Orders[Index];
        Shelf &Own = Shelves[*Shared];
        Watch.progress(Finished++, Orders.size(), "");
        if (!Packed) {
          Watch.trace("did not get " + describe(Headers) + ": " +
                      llvm::toString(Packed.takeError()));
          Own.Broken.push_back(Headers);
          return;
        }
        Watch.trace("got " + describe(Headers));
        if (auto Header = Precompiled::unpack(Blob::copyOf(*Packed)))
          Own.Ready.emplace(Headers, std::move(*Header));
        if (Cache) {
          Cache->put(headerKey(*Shared, Headers), *Packed);
          Own.Known.Stored.push_back(Headers);
        }
      });
}

void PrecompiledPool::remember(const Command &Shared,
                               ArrayRef<HeaderList> Wanted) {
  constexpr size_t MaxWanted = 8;
  Catalogue &Known = Shelves[Shared].Known;
  llvm::append_range(Known.Wanted, Wanted);
  Known.Wanted = ArrayRef(Known.Wanted).take_back(MaxWanted).vec();
  Cache->put(catalogueKey(Shared), encode(Known));
}

const Precompiled *PrecompiledPool::bestFor(const UnitSurvey &Unit) {
  const auto &Ready = Shelves[Unit.Command.Shared].Ready;
  const HeaderList *Best = bestOf(llvm::make_first_range(Ready),
                                  hoistableIn(Unit), Unit.Command.IsCuda);
  return Best ? &Ready.at(*Best) : nullptr;
}

std::vector<const Precompiled *>
PrecompiledPool::provide(ArrayRef<const UnitSurvey *> Units,
                         FootprintChecker &Disk) {
  std::map<Command, std::vector<HeaderList>> Demand;
  for (const UnitSurvey *Unit : Units)
    Demand[Unit->Command.Shared].push_back(hoistableIn(*Unit));

  std::vector<Order> Orders;
  for (const auto &[Shared, Wanted] : Demand) {
    load(Shared, Wanted, Disk);
    const Shelf &Own = Shelves[Shared];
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
        Orders.push_back({&Shared, Headers, parseCost(Headers, IsCuda)});
  }
  build(std::move(Orders));
  if (Cache)
    for (const auto &[Shared, Wanted] : Demand)
      remember(Shared, Wanted);

  std::vector<const Precompiled *> Best;
  for (const UnitSurvey *Unit : Units)
    Best.push_back(bestFor(*Unit));
  return Best;
}

} // namespace cutidy
