// Finds the launches and calls at which a failure that the program tolerates
// can still be the last error. A fatal check of the last error would fire on
// it.
#pragma once

#include "checks/fixes/ProjectChecks.h"
#include "checks/solver/Solver.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

class StaleSites {
public:
  StaleSites(const Solver &Solved, llvm::ArrayRef<ProjectUnit> Units);

  /// Returns the Fix::Mends after which no such failure is left at \p Site, or
  /// nothing if one is that no fix clears.
  std::optional<llvm::ArrayRef<Location>> mendsFor(const FlowNode &Site) const;

  /// Counts failures at \p Origins as tolerated too.
  void tolerate(llvm::ArrayRef<PathOrigin> Origins) {
    addReached(Origins, Stale);
  }

private:
  using Sites = llvm::DenseSet<const FlowNode *>;
  void addReached(llvm::ArrayRef<PathOrigin> Origins, Sites &To) const;

  ProgramAnalyses &Analyses;
  /// The sites that stay stale, and those that the Clearings mend.
  Sites Stale, Mendable;
  std::vector<Location> Clearings;
};

} // namespace cutidy
