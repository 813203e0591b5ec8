#pragma once

#include "checks/solver/Linker.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// The parameters that no function ever looks at, however far they are handed.
class IgnoredParameters {
public:
  explicit IgnoredParameters(const Linker &Linked);

  bool ignores(const UnitResult &Unit, const PassedArgument &Given) const {
    return Ignored.contains(
        {Linked.targetOf(Unit, Given.Callee), Given.Parameter});
  }

private:
  /// A routine and the index of a parameter.
  using Parameter = std::pair<unsigned, unsigned>;

  const Linker &Linked;
  llvm::DenseSet<Parameter> Ignored;
};

} // namespace cutidy
