#include "checks/solver/IgnoredParameters.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

// Each forwarded parameter starts out as ignored, and is removed from the set
// if it is passed to a parameter that is used. Parameters that are only passed
// around in a cycle therefore stay ignored.
IgnoredParameters::IgnoredParameters(const Linker &Linked) : Linked(Linked) {
  llvm::DenseMap<Parameter, llvm::SmallVector<Parameter, 1>> ForwardersOf;
  for (auto [Index, Function] : llvm::enumerate(Linked.functions())) {
    if (!Function.Facts)
      continue;
    for (const ForwardedParameter &Forwarded :
         Function.Facts->ForwardedParameters) {
      Ignored.insert({Index, Forwarded.Index});
      for (const PassedArgument &Onward : Forwarded.ForwardedTo)
        ForwardersOf[{Linked.targetOf(*Function.Unit, Onward.Callee),
                      Onward.Parameter}]
            .push_back({Index, Forwarded.Index});
    }
  }

  std::vector<Parameter> Used;
  for (const auto &[Receiver, Forwarders] : ForwardersOf)
    if (!Ignored.contains(Receiver))
      Used.push_back(Receiver);
  while (!Used.empty()) {
    Parameter Receiver = Used.back();
    Used.pop_back();
    for (Parameter Forwarder : ForwardersOf.lookup(Receiver))
      if (Ignored.erase(Forwarder))
        Used.push_back(Forwarder);
  }
}

} // namespace cutidy
