// The precompiled headers of a run: from the cache, or built when they pay.
#pragma once

#include "tool/frontend/pch/PCHSelection.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include <map>
#include <vector>

namespace cutidy {

class PCHCache {
public:
  /// \p Cache may be null.
  PCHCache(CacheStore *Cache, const WorkerLimits &Limits,
           const ProgressObserver &Observer)
      : Cache(Cache), Limits(Limits), Observer(Observer) {}

  /// The best for each unit, or null. They are good until the next call.
  std::vector<const PrecompiledHeader *>
  provide(llvm::ArrayRef<const DependencyScan *> Units,
          DependencyChecker &Disk);

private:
  using Command = std::vector<std::string>;
  /// What the cache remembers about one shared command.
  struct StoredIndex {
    std::vector<HeaderList> Stored;
    /// What the latest units of earlier runs wanted. Someone who checks one
    /// file at a time gets a precompiled header in the second or third run.
    std::vector<HeaderList> Wanted;
  };
  struct CommandEntry {
    std::map<HeaderList, PrecompiledHeader> Ready;
    /// Those that could not be built, and are not tried again.
    std::vector<HeaderList> Broken;
    StoredIndex Known;
  };
  struct BuildJob {
    const Command *Shared = nullptr;
    HeaderList Headers;
    unsigned Cost = 0;
  };

  void load(const Command &Shared, llvm::ArrayRef<HeaderList> Wanted,
            DependencyChecker &Disk);
  void build(std::vector<BuildJob> Jobs);
  void remember(const Command &Shared, llvm::ArrayRef<HeaderList> Wanted);
  const PrecompiledHeader *bestFor(const DependencyScan &Unit);

  CacheStore *Cache;
  const WorkerLimits &Limits;
  const ProgressObserver &Observer;
  std::map<Command, CommandEntry> Entries;
};

} // namespace cutidy
