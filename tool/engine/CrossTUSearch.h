// Picks, from the units that were not requested, those that may answer the
// solver's cross-TU queries. It judges by the identifiers in their text,
// without parsing them.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/UnitScheduler.h"
#include "tool/scan/IdentifierIndex.h"
#include "llvm/ADT/BitVector.h"
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cutidy {

UnitRole roleOf(const Job &UnitJob, DependencyScanner &Scanner);

class CrossTUSearch {
public:
  /// \p SkippedFiles are as in RunResult::Skipped.
  CrossTUSearch(UnitScheduler &Scheduler, std::vector<Job> Candidates,
                llvm::ArrayRef<std::string> SkippedFiles = {});

  bool isExhausted() const { return Remaining.none(); }
  /// Returns how many candidates with GPU code remain.
  size_t countGpuUnits();
  /// Whether any candidate, taken or not, may answer \p Query.
  bool mayAnswer(const CrossTUQuery &Query);
  /// Takes the remaining candidates that may answer one of \p Queries with
  /// something that \p Analysed lacks. No candidate is returned twice.
  std::vector<Job> takeAnswering(llvm::ArrayRef<CrossTUQuery> Queries,
                                 llvm::ArrayRef<AnalysedUnit> Analysed,
                                 const ProgressObserver &Observer);
  std::vector<Job> takeAll() { return take(Remaining); }
  std::vector<Job> remaining() const { return jobsOf(Remaining); }

private:
  /// Each has a bit for each candidate.
  struct UnitKinds {
    llvm::BitVector WithFunctions, WithGpuCode, MayBeInBuild, InCxx;
  };

  const UnitKinds &kinds();
  std::vector<Job> jobsOf(const llvm::BitVector &Chosen) const;
  std::vector<Job> take(llvm::BitVector Chosen);
  const IdentifierIndex &index();
  llvm::BitVector mayAnswer(const CrossTUQuery &Query,
                            llvm::ArrayRef<llvm::StringRef> IgnoredFiles);

  DependencyScanner &Scanner;
  CacheStore *Cache;
  std::vector<Job> Candidates;
  /// Has a bit set for each candidate that has not been taken.
  llvm::BitVector Remaining;
  llvm::BitVector IsSkipped;
  std::optional<IdentifierIndex> Index;
  std::optional<UnitKinds> Kinds;
  std::set<CrossTUQuery> HandledQueries;
  /// The candidates outside the build that may define a function. They wait
  /// until the build has turned out not to.
  std::map<uint64_t, llvm::BitVector> Postponed;
};

} // namespace cutidy
