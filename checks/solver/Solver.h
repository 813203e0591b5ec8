// Decides the claims of findings from the facts of all units.
#pragma once

#include "checks/model/UnitResult.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <functional>
#include <memory>
#include <vector>

namespace cutidy {

/// Something that a unit which was not given could tell the solver.
struct CrossTUQuery {
  enum Topic : uint8_t { Definition, Callers } About = Definition;
  Symbol Function;
  /// If false, a unit can know the answer without spelling the name.
  bool IsCalledByName = true;

  auto operator<=>(const CrossTUQuery &) const = default;
};

enum class Termination : uint8_t {
  /// No unit defines the function.
  Unknown,
  Returns,
  /// Some path exits, aborts or throws.
  MayStop,
  NeverReturns,
};

class Solver {
public:
  /// \p Units must outlive the solver; their order does not change a result.
  /// \p MayHaveLostCallers says whether a unit whose analysis failed could call
  /// the function, which then counts as having a caller that does not check.
  explicit Solver(
      llvm::ArrayRef<const UnitResult *> Units,
      const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers = {});
  ~Solver();

  /// The findings that stand, with notes that show the path. One mistake may
  /// appear several times: once for each unit and instantiation that has it.
  std::vector<Finding> findings(const UnitResult &Unit) const;

  /// What could still change the findings that \p IsWanted picks; sorted.
  /// Callers stay in question however many are known. With \p WillFix, also
  /// what runs before a launch, as a failure there makes its fix non-fatal.
  std::vector<CrossTUQuery>
  queries(llvm::function_ref<bool(const Finding &)> IsWanted,
          bool WillFix = false) const;

  /// How a call from \p Caller to a function defined elsewhere ends.
  Termination terminationOf(const Symbol &Function,
                            const UnitResult &Caller) const;

private:
  struct Analyses;
  std::unique_ptr<Analyses> State;
};

} // namespace cutidy
