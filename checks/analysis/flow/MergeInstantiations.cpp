#include "checks/analysis/flow/MergeInstantiations.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cutidy {

/// Returns for each callee the first one with the same target. \p Kept has, for
/// each function, the one that stands for it.
static std::vector<unsigned> equalCallees(const UnitFacts &Facts,
                                          llvm::ArrayRef<unsigned> Kept) {
  std::map<unsigned, unsigned> CalleeOfFunction;
  std::vector<unsigned> First;
  for (auto [Index, Called] : llvm::enumerate(Facts.Callees))
    First.push_back(
        Called.Kind == CalleeKind::Local
            ? CalleeOfFunction.try_emplace(Kept[Called.Function], Index)
                  .first->second
            : Index);
  return First;
}

/// Returns \p Function without what may differ between equal instantiations.
static FunctionFacts comparable(FunctionFacts Function,
                                llvm::ArrayRef<unsigned> EqualCallee) {
  Function.Self.Id = Function.Self.Id != 0;
  for (FlowNode &Node : Function.Nodes) {
    if (llvm::is_contained({Step::Call, Step::CallWithStatus, Step::CallFails},
                           Node.Kind) &&
        Node.Operand != NoCallee)
      Node.Operand = EqualCallee[Node.Operand];
    if (Node.Receiver)
      Node.Receiver->Callee = EqualCallee[Node.Receiver->Callee];
  }
  for (ForwardedParameter &Parameter : Function.ForwardedParameters)
    for (PassedArgument &Onward : Parameter.ForwardedTo)
      Onward.Callee = EqualCallee[Onward.Callee];
  return Function;
}

/// Returns for each function the first one that equals it.
static std::vector<unsigned> equalFunctions(const UnitFacts &Facts) {
  std::map<Location, std::vector<unsigned>> ByBody;
  std::vector<unsigned> Kept;
  for (auto [Index, Function] : llvm::enumerate(Facts.Functions)) {
    ByBody[Function.Where].push_back(Index);
    Kept.push_back(Index);
  }
  // Merging two functions can make their callers equal.
  for (bool HasMerged = true; std::exchange(HasMerged, false);) {
    std::vector<unsigned> EqualCallee = equalCallees(Facts, Kept);
    for (std::vector<unsigned> &Group : llvm::make_second_range(ByBody)) {
      if (Group.size() == 1)
        continue;
      std::vector<FunctionFacts> Kinds;
      std::vector<unsigned> Distinct;
      for (unsigned Index : Group) {
        FunctionFacts Kind = comparable(Facts.Functions[Index], EqualCallee);
        if (auto Equal = llvm::find(Kinds, Kind); Equal != Kinds.end()) {
          Kept[Index] = Distinct[Equal - Kinds.begin()];
          HasMerged = true;
        } else {
          Kinds.push_back(std::move(Kind));
          Distinct.push_back(Index);
        }
      }
      Group = std::move(Distinct);
    }
    for (unsigned &Index : Kept)
      Index = Kept[Index];
  }
  return Kept;
}

std::vector<unsigned> mergeInstantiations(UnitFacts &Facts) {
  std::vector<unsigned> Kept = equalFunctions(Facts), NewIndex;
  std::vector<FunctionFacts> Merged;
  for (auto [Index, Function] : llvm::enumerate(Facts.Functions)) {
    NewIndex.push_back(Kept[Index] == Index ? Merged.size()
                                            : NewIndex[Kept[Index]]);
    if (Kept[Index] == Index)
      Merged.push_back(std::move(Function));
    else if (Function.Self.Id)
      Merged[NewIndex.back()].MergedIds.push_back(Function.Self.Id);
  }
  Facts.Functions = std::move(Merged);
  for (Callee &Called : Facts.Callees)
    if (Called.Kind == CalleeKind::Local)
      Called.Function = NewIndex[Called.Function];
  return NewIndex;
}

} // namespace cutidy
