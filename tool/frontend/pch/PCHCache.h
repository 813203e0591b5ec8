// Provides the precompiled headers of a run. It takes them from the cache, and
// builds new ones where that saves time.
#pragma once

#include "tool/frontend/pch/PCHSelection.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include <map>
#include <vector>

namespace cutidy {

/// What one unit could use a precompiled header for.
struct PCHRequest {
  /// PCHCommand::Shared of the unit.
  CompileCommand Shared;
  HeaderList Wanted;
};

class PCHCache {
public:
  /// \p Cache may be null.
  PCHCache(CacheStore *Cache, const WorkerLimits &Limits,
           const ProgressObserver &Observer)
      : Cache(Cache), Limits(Limits), Observer(Observer) {}

  /// Returns the best header for each request, or null. The pointers are valid
  /// until the next call.
  std::vector<const PrecompiledHeader *>
  provide(llvm::ArrayRef<PCHRequest> Requests, DependencyChecker &Disk);

private:
  /// What the cache remembers about one shared command.
  struct StoredIndex {
    std::vector<HeaderList> Stored;
    /// What the latest units of earlier runs wanted. Thanks to this, someone
    /// who checks one file at a time gets a precompiled header after a few
    /// runs.
    std::vector<HeaderList> Wanted;
  };
  /// The precompiled headers for one shared command.
  struct Group {
    CompileCommand Shared;
    std::map<HeaderList, PrecompiledHeader> Ready;
    /// Those that could not be built, and are not tried again.
    std::vector<HeaderList> Broken;
    StoredIndex Index;
  };
  struct BuildJob {
    Group *For = nullptr;
    HeaderList Headers;
    unsigned Cost = 0;
  };

  void load(Group &Own, llvm::ArrayRef<HeaderList> Wanted,
            DependencyChecker &Disk);
  static void planBuilds(Group &Own, llvm::ArrayRef<HeaderList> Wanted,
                         std::vector<BuildJob> &Jobs);
  void build(std::vector<BuildJob> Jobs);
  void remember(Group &Own, llvm::ArrayRef<HeaderList> Wanted);

  CacheStore *Cache;
  const WorkerLimits &Limits;
  const ProgressObserver &Observer;
  /// By the encoded command.
  std::map<std::string, Group> Groups;
};

} // namespace cutidy
