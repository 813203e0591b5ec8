// Chooses among the candidate fixes of a finding once the solver has run. Only
// then is it known who calls the code, what the error handlers of other units
// do, and how the rest of the project checks its errors.
#pragma once

#include "checks/fixes/ProjectChecks.h"
#include "checks/solver/Solver.h"

namespace cutidy {

enum class FixMode : uint8_t {
  /// Prefers checks that stop on a failure, wherever that is safe.
  Check,
  /// Uses only checks that let the program go on.
  Report,
};

class FixSelector {
public:
  /// \p Units are those of \p Solved.
  FixSelector(const Solver &Solved, llvm::ArrayRef<ProjectUnit> Units)
      : Solved(Solved), Project(Solved.analyses(), Units) {}

  /// Drops the candidates that do not suit \p Found, which is a finding of
  /// \p Unit, and sorts the rest with the best first.
  void choose(Finding &Found, const UnitResult &Unit, FixMode Mode);

private:
  bool isPermitted(const Fix &Candidate, PlaceConstraints Place,
                   const UnitResult &Unit) const;
  bool suitsLastError(const Fix &Candidate, const Finding &Found,
                      const UnitResult &Unit) const;

  const Solver &Solved;
  ProjectChecks Project;
};

} // namespace cutidy
