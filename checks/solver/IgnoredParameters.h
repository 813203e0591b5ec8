// Finds the parameters that are never looked at, neither by their own function
// nor by any function that they are passed on to. A status that is passed to
// such a parameter is as good as discarded.
#pragma once

#include "checks/solver/Linker.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

class IgnoredParameters {
public:
  explicit IgnoredParameters(const Linker &Linked);

  bool ignores(const UnitResult &Unit, const PassedArgument &Argument) const {
    return Ignored.contains(
        {Linked.targetOf(Unit, Argument.Callee), Argument.Parameter});
  }

private:
  /// The index of a LinkedFunction, and that of one of its parameters.
  using Parameter = std::pair<unsigned, unsigned>;

  const Linker &Linked;
  llvm::DenseSet<Parameter> Ignored;
};

} // namespace cutidy
