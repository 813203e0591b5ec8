// Adds up, over all requested units, how many launches and GPU calls were
// analysed, and how many were hidden by compiler errors or inactive #if
// branches.
#pragma once

#include "checks/model/Coverage.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

class ConfigTree;
struct RunResult;

struct SiteCount {
  unsigned Launches = 0;
  unsigned Calls = 0;

  unsigned total() const { return Launches + Calls; }
};

struct GuardedSites {
  BranchGuard Guard;
  SiteCount Count;
};

/// Each site counts once, and counts as seen if any unit saw it. Sites in
/// excluded files do not count.
struct CoverageSummary {
  SiteCount Seen, Missed, Inactive;
  /// The inactive sites for each guard, with the largest count first.
  std::vector<GuardedSites> Guards;
  /// The sorted files with GPU code that only inactive branches include.
  std::vector<std::string> NeverIncluded;
  unsigned UnitsWithErrors = 0;
  /// The headers that were not found. The one that most units lack is first.
  std::vector<std::string> MissingHeaders;
};

/// Sets Run.Coverage, and removes each finding about an unanalysed site that
/// another unit did analyse.
llvm::Error summariseCoverage(RunResult &Run, ConfigTree &Config);

} // namespace cutidy
