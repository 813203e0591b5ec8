// What a whole run saw, and what it did not.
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

/// Each site counts once, as seen if any unit saw it. Excluded files do not.
struct CoverageSummary {
  SiteCount Seen, Missed, Inactive;
  /// The inactive sites by their guard, the most first.
  std::vector<GuardedSites> Guards;
  /// Files with GPU code whose every #include is inactive; sorted.
  std::vector<std::string> NeverIncluded;
  unsigned UnitsWithErrors = 0;
  /// The one that most units lack first.
  std::vector<std::string> MissingHeaders;
};

/// Sets Run.Seen, and retracts each cuda-not-analysed finding at a site that
/// another unit saw.
llvm::Error reviewCoverage(RunResult &Run, ConfigTree &Config);

} // namespace cutidy
