// Chooses among the candidate fixes of a finding once the solver has run. Only
// then is it known who calls the code, what the error handlers of other units
// do, and how the rest of the project checks its errors.
#pragma once

#include "checks/fixes/DistantChecks.h"
#include "checks/fixes/FolderHabits.h"
#include "checks/fixes/ProjectChecks.h"
#include "checks/fixes/StaleSites.h"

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
      : Solved(Solved), Project(Solved.analyses(), Units), Distant(Units),
        Habits(Units), Stale(Solved, Units) {
    tolerateEmptyGrids(Units);
  }

  /// Drops the candidates that do not suit \p Found, which is a finding of
  /// \p Unit, and sorts the rest with the best first.
  void choose(Finding &Found, const UnitResult &Unit, FixMode Mode);

  /// Whether \p Found is in clean-up code that none of the project's checks
  /// suits. No caller in another unit can change that.
  bool onlyHeaderCanFix(Finding Found, const UnitResult &Unit);

private:
  /// What decides between the candidates of one finding.
  struct Situation {
    const Finding &Found;
    PlaceConstraints Place;
    /// The part of Place.Own that comes from the statement or from the mode.
    ConstraintSet OfSite = 0;
    /// A log would hide a failure that leaves an object useless, or one that
    /// the project elsewhere takes to be fatal.
    bool MustRebuild = false, MustStop = false;
    /// Whether no caller looks at the function's result.
    bool IsUnheard = false;
    /// A file that has releases which only log, and none that are fatal, means
    /// it.
    bool LogsReleases = false;

    bool has(ConstraintSet Any) const {
      return (Place.Own | Place.Inherited) & Any;
    }
  };

  Situation situationOf(const Finding &Found, FixMode Mode) const;
  /// Drops the candidates that do not fit, and sorts the others.
  void keepFitting(Finding &Found, const UnitResult &Unit, const Situation &At);
  /// Returns a tuple that is less for a better candidate.
  auto rankOf(const Fix &Candidate, const Situation &At);
  llvm::StringRef whyUnwanted(const Finding &Found,
                              const UnitResult &Unit) const;
  bool isReturnedLater(const Finding &Found, const UnitResult &Unit) const;
  bool sparesEmptyGrids() const;
  bool wouldStopAtEmptyGrid(const Finding &Found, const UnitResult &Unit);
  void tolerateEmptyGrids(llvm::ArrayRef<ProjectUnit> Units);
  uint64_t nearnessOf(const Fix &Candidate, llvm::StringRef File);

  // FixSelectorObjections.cpp has these.
  llvm::StringRef objectionTo(Fix &Candidate, const Situation &At,
                              const UnitResult &Unit);
  PlaceConstraints placeFor(const Fix &Candidate, const Situation &At) const;
  llvm::StringRef objectionOfPlace(const Fix &Candidate, const Situation &At,
                                   const UnitResult &Unit) const;
  llvm::StringRef objectionOfHabit(const Fix &Candidate, const Situation &At);
  llvm::StringRef objectionOfLastError(Fix &Candidate, const Finding &Found,
                                       const UnitResult &Unit) const;

  const Solver &Solved;
  ProjectChecks Project;
  DistantChecks Distant;
  FolderHabits Habits;
  StaleSites Stale;
};

} // namespace cutidy
