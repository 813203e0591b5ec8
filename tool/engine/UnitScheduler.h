// Gets the results of many units: from the cache, or each from a worker.
#pragma once

#include "tool/frontend/ParseUnit.h"
#include "tool/scan/DependencyScanner.h"
#include "tool/support/CacheStore.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

class DependencyChecker;
class PCHCache;

struct Job {
  const TranslationUnit *Input = nullptr;
  const AnalysisOptions *Options = nullptr;
};

struct JobResult {
  UnitResult Result;
  /// Why there is no result; empty if there is one.
  std::string Failure;
  bool IsFromCache = false;
};

/// Answers a job in place of the cache and the workers, if it can.
using JobProvider =
    std::function<std::optional<JobResult>(const Job &, const Overlay &)>;

struct SchedulerOptions {
  WorkerLimits Limits;
  ProgressObserver Observer;
  JobProvider Provide;
  /// Paths below it are stored as relative, so that the cache can move.
  std::string Root;
  bool UseShortcuts = true;
  std::optional<CacheStore> Cache;
};

class UnitScheduler {
public:
  UnitScheduler(SchedulerOptions Given, DependencyScanner &Scanner);
  ~UnitScheduler();

  /// One result for each job, in the same order.
  std::vector<JobResult> run(llvm::ArrayRef<Job> Jobs,
                             const Overlay &Unsaved = {});

  DependencyScanner &scanner() { return Scanner; }
  const ProgressObserver &observer() const { return Options.Observer; }
  const WorkerLimits &limits() const { return Options.Limits; }
  /// Null without one.
  const CacheStore *cache() const {
    return Options.Cache ? &*Options.Cache : nullptr;
  }

private:
  /// A job that needs a parse.
  struct Task;
  std::string keyOf(const Job &Next, DependencyChecker &Disk) const;
  std::optional<JobResult> lookUpCached(const std::string &Key,
                                        DependencyChecker &Disk) const;
  void schedule(std::vector<Task> &Tasks, DependencyChecker &Disk);
  llvm::Expected<std::string> work(const Task &Next,
                                   const Overlay &Unsaved) const;
  void accept(const Task &Done, llvm::Expected<std::string> Answer,
              const Overlay &Unsaved);

  SchedulerOptions Options;
  DependencyScanner &Scanner;
  std::unique_ptr<PCHCache> Headers;
};

} // namespace cutidy
