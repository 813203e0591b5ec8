// The sites in the branches of #if that the preprocessor skipped.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/Coverage.h"
#include <vector>

namespace cutidy {

struct InactiveSite {
  clang::SourceLocation Where;
  bool IsLaunch = false;
  /// The outermost directive that keeps it out.
  BranchGuard Guard;
};

std::vector<InactiveSite> inactiveSitesOf(const UnitContext &Unit);

} // namespace cutidy
