// Gets the results of many units: from the cache, or each from a worker.
#pragma once

#include "tool/frontend/ParseUnit.h"
#include "tool/support/CacheStore.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

class FootprintChecker;
class PrecompiledPool;
class Surveyor;

struct Job {
  const Unit *Input = nullptr;
  const Settings *Options = nullptr;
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

struct AnalyserOptions {
  WorkerLimits Limits;
  Observer Watch;
  JobProvider Provide;
  /// Paths below it are stored as relative, so that the cache can move.
  std::string Root;
  bool UseShortcuts = true;
  std::optional<Store> Cache;
};

class Analyser {
public:
  explicit Analyser(AnalyserOptions Given);
  ~Analyser();

  /// One result for each job, in the same order.
  std::vector<JobResult> run(llvm::ArrayRef<Job> Jobs,
                             const Overlay &Unsaved = {});

  /// Whoever knows that files may have changed restarts it.
  Surveyor &surveyor() { return *Texts; }
  const Observer &observer() const { return Options.Watch; }
  const WorkerLimits &limits() const { return Options.Limits; }
  /// Null without one.
  const Store *cache() const {
    return Options.Cache ? &*Options.Cache : nullptr;
  }

private:
  /// A job that needs a parse.
  struct Task;
  std::string keyOf(const Job &Next, FootprintChecker &Disk) const;
  std::optional<JobResult> recall(const std::string &Key,
                                  FootprintChecker &Disk) const;
  void schedule(std::vector<Task> &Tasks, FootprintChecker &Disk);
  llvm::Expected<std::string> work(const Task &Next,
                                   const Overlay &Unsaved) const;
  void accept(const Task &Done, llvm::Expected<std::string> Answer,
              const Overlay &Unsaved);

  AnalyserOptions Options;
  std::unique_ptr<Surveyor> Texts;
  std::unique_ptr<PrecompiledPool> Headers;
};

} // namespace cutidy
