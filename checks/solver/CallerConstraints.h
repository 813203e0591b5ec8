// Carries constraints down the call graph: what a destructor calls must not
// throw either, in whichever file it is.
#pragma once

#include "checks/model/Fix.h"
#include "checks/solver/Program.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// The constraints at one place.
struct PlaceConstraints {
  /// Those that its own function puts on it.
  ConstraintSet Own = 0;
  /// Those that hold only for some callers of that function.
  ConstraintSet Inherited = 0;
};

class CallerConstraints {
public:
  /// \p Throwing has the places of the functions that use a throwing check.
  /// \p IsLibrary tells the units that are built for a shared library.
  CallerConstraints(const Program &Code, llvm::ArrayRef<Location> Throwing,
                    llvm::function_ref<bool(const UnitResult &)> IsLibrary);

  /// Joins the constraints of all copies of the function.
  PlaceConstraints at(const CodePosition &Position) const;

private:
  void forbidEscapingThrows(llvm::ArrayRef<Location> Throwing);
  llvm::ArrayRef<unsigned> targetsOf(const ProgramNode &Call) const;
  void propagate();
  /// Makes all of a source file hosted if a part of it is. Returns whether that
  /// changed anything.
  bool hostWholeFiles();

  const Program &Code;
  /// These two are indexed by function.
  std::vector<ConstraintSet> Own, Inherited;
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> ByName;
};

} // namespace cutidy
