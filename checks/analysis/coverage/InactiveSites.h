// Finds the launches and library calls in the #if branches that the
// preprocessor skipped, so that the summary can say what was not analysed.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/Coverage.h"
#include <vector>

namespace cutidy {

struct InactiveSite {
  clang::SourceLocation Where;
  bool IsLaunch = false;
  /// The outermost directive that excludes the site.
  BranchGuard Guard;
};

std::vector<InactiveSite> inactiveSitesOf(const UnitContext &Unit);

} // namespace cutidy
