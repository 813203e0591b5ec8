// Gets the results of many translation units. Each result comes from the cache
// if that is up to date, and otherwise from a parse in a worker process.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/UnitResult.h"
#include "tool/project/TranslationUnit.h"
#include "tool/scan/DependencyScanner.h"
#include "tool/support/CacheStore.h"
#include "tool/support/FileSystem.h"
#include "tool/support/ProgressObserver.h"
#include "tool/support/WorkerPool.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

struct Batch;
class DependencyChecker;
class PCHCache;
class ResultCache;

/// A unit to analyse, and the options to analyse it with.
struct Job {
  const TranslationUnit *Input = nullptr;
  const AnalysisOptions *Options = nullptr;
};

struct JobResult {
  UnitResult Result;
  /// Why there is no result, or empty if there is one.
  std::string Failure;
};

/// Supplies a job's result in place of the cache and the workers, or returns
/// nothing to leave the job to them. The language server uses it for open
/// files.
using JobProvider =
    std::function<std::optional<JobResult>(const Job &, const Overlay &)>;

struct SchedulerOptions {
  WorkerLimits Limits;
  ProgressObserver Observer;
  JobProvider Provider;
  /// The cache stores paths below this folder as relative ones, so that its
  /// entries serve other checkouts too.
  std::string Root;
  bool UseShortcuts = true;
  std::optional<CacheStore> Cache;
};

class UnitScheduler {
public:
  UnitScheduler(SchedulerOptions Opts, DependencyScanner &Scanner);
  ~UnitScheduler();

  /// Returns one result for each job, in the same order. If this takes a
  /// precompiled header, that is made to suit \p MayFollow too.
  std::vector<JobResult> run(llvm::ArrayRef<Job> Jobs,
                             const Overlay &Unsaved = {},
                             llvm::ArrayRef<Job> MayFollow = {});

  DependencyScanner &scanner() { return Scanner; }
  const ProgressObserver &observer() const { return Options.Observer; }
  const WorkerLimits &limits() const { return Options.Limits; }
  /// Returns null if the run has no cache.
  CacheStore *cache() { return Options.Cache ? &*Options.Cache : nullptr; }

private:
  /// A job that needs a parse.
  struct Task;
  std::vector<Batch> schedule(std::vector<Task> &Tasks,
                              llvm::ArrayRef<Job> MayFollow,
                              DependencyChecker &Checker);
  void runBatches(llvm::ArrayRef<Batch> Batches,
                  llvm::MutableArrayRef<Task> Tasks, const Overlay &Unsaved,
                  ResultCache *Cached) const;
  llvm::Expected<std::string> parseAlone(const Task &Own,
                                         const Overlay &Unsaved) const;
  void parseTogether(const Batch &Group, const Task &First,
                     const Overlay &Unsaved) const;
  void handleReply(const Task &Own, llvm::Expected<std::string> Reply,
                   ResultCache *Cached) const;

  SchedulerOptions Options;
  DependencyScanner &Scanner;
  std::unique_ptr<PCHCache> PCHs;
};

} // namespace cutidy
