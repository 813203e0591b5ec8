// The precompiled headers of a run: from the cache, or built when they pay.
#pragma once

#include "tool/frontend/pch/PCHSelection.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include <map>
#include <vector>

namespace cutidy {

class PrecompiledPool {
public:
  /// \p Cache may be null.
  PrecompiledPool(Store *Cache, const WorkerLimits &Limits,
                  const Observer &Watch)
      : Cache(Cache), Limits(Limits), Watch(Watch) {}

  /// The best for each unit, or null. They are good until the next call.
  std::vector<const Precompiled *>
  provide(llvm::ArrayRef<const UnitSurvey *> Units, FootprintChecker &Disk);

private:
  using Command = std::vector<std::string>;
  /// What the cache remembers about one shared command.
  struct Catalogue {
    std::vector<HeaderList> Stored;
    /// What the latest units of earlier runs wanted. Someone who checks one
    /// file at a time gets a precompiled header in the second or third run.
    std::vector<HeaderList> Wanted;
  };
  struct Shelf {
    std::map<HeaderList, Precompiled> Ready;
    /// Those that could not be built, and are not tried again.
    std::vector<HeaderList> Broken;
    Catalogue Known;
  };
  struct Order {
    const Command *Shared = nullptr;
    HeaderList Headers;
    unsigned Cost = 0;
  };

  void load(const Command &Shared, llvm::ArrayRef<HeaderList> Wanted,
            FootprintChecker &Disk);
  void build(std::vector<Order> Orders);
  void remember(const Command &Shared, llvm::ArrayRef<HeaderList> Wanted);
  const Precompiled *bestFor(const UnitSurvey &Unit);

  Store *Cache;
  const WorkerLimits &Limits;
  const Observer &Watch;
  std::map<Command, Shelf> Shelves;
};

} // namespace cutidy
