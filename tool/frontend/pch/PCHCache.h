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

/// Describes the precompiled header that would be ideal for one unit.
struct PCHRequest {
  /// The unit's PCHCommand::Shared.
  CompileCommand Shared;
  /// The unit's headers that may be precompiled.
  HeaderList Wanted;
};

class PCHCache {
public:
  /// \p Cache may be null.
  PCHCache(CacheStore *Cache, const WorkerLimits &Limits,
           const ProgressObserver &Observer)
      : Cache(Cache), Limits(Limits), Observer(Observer) {}

  /// Returns the best header for each request, or null. The pointers are valid
  /// until the next call. \p Possible are the requests that may come later.
  std::vector<const PrecompiledHeader *>
  getOrBuild(llvm::ArrayRef<PCHRequest> Requests,
             llvm::ArrayRef<PCHRequest> Possible, DependencyChecker &Checker);

private:
  /// What the cache remembers about one shared command.
  struct StoredIndex {
    /// The precompiled headers that are in the cache.
    std::vector<HeaderList> Stored;
    /// The header lists that the most recent units requested, also in earlier
    /// runs. Thanks to this, someone who checks one file at a time gets a
    /// precompiled header after a few runs.
    std::vector<HeaderList> Wanted;
  };
  /// The precompiled headers for one shared command.
  struct Group {
    CompileCommand Shared;
    std::map<HeaderList, PrecompiledHeader> Ready;
    /// The lists that failed to build, and are not tried again.
    std::vector<HeaderList> Failed;
    bool HasPlanned = false;
    StoredIndex Index;
  };
  struct BuildJob {
    Group *Owner = nullptr;
    HeaderList Headers;
    unsigned Cost = 0;
  };

  void load(Group &Target, llvm::ArrayRef<HeaderList> Wanted,
            DependencyChecker &Checker);
  static void planBuilds(Group &Target, llvm::ArrayRef<HeaderList> Wanted,
                         llvm::ArrayRef<HeaderList> Possible,
                         std::vector<BuildJob> &Jobs);
  void build(std::vector<BuildJob> Jobs);
  /// Returns the best header of \p Offering that suits \p Request, or null.
  static const PrecompiledHeader *headerFor(const PCHRequest &Request,
                                            const Group &Offering);
  void saveIndex(Group &Target, llvm::ArrayRef<HeaderList> Wanted);

  CacheStore *Cache;
  const WorkerLimits &Limits;
  const ProgressObserver &Observer;
  /// The key is the encoded shared command.
  std::map<std::string, Group> Groups;
};

} // namespace cutidy
