#include "checks/solver/IgnoredParameters.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

// Every idle parameter starts as ignored. Those that are handed to one that is
// not are then struck off, so a cycle of hand-offs stays ignored.
IgnoredParameters::IgnoredParameters(const Linker &Linked) : Linked(Linked) {
  llvm::DenseMap<Parameter, llvm::SmallVector<Parameter, 1>> Givers;
  for (auto [Index, Function] : llvm::enumerate(Linked.functions())) {
    if (!Function.Facts)
      continue;
    for (const ForwardedParameter &Idle : Function.Facts->ForwardedParameters) {
      Ignored.insert({Index, Idle.Index});
      for (const PassedArgument &Next : Idle.ForwardedTo)
        Givers[{Linked.targetOf(*Function.Unit, Next.Callee), Next.Parameter}]
            .push_back({Index, Idle.Index});
    }
  }

  std::vector<Parameter> Used;
  for (const auto &[Receiver, From] : Givers)
    if (!Ignored.contains(Receiver))
      Used.push_back(Receiver);
  while (!Used.empty()) {
    Parameter Receiver = Used.back();
    Used.pop_back();
    for (Parameter Giver : Givers.lookup(Receiver))
      if (Ignored.erase(Giver))
        Used.push_back(Giver);
  }
}

} // namespace cutidy
