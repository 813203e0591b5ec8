// The flow graphs of all units as one graph, with calls resolved.
#pragma once

#include "checks/solver/IgnoredParameters.h"
#include "checks/solver/Linker.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

struct ProgramNode {
  Step Kind = Step::Pass;
  /// As in a FlowNode, but that of a call is a routine, or NoIndex.
  unsigned Operand = 0;
  unsigned Function = 0;
  /// Null in a dispatcher.
  const FlowNode *Source = nullptr;
  llvm::SmallVector<unsigned, 2> Next;
  llvm::SmallVector<unsigned, 2> Previous;

  bool isCall() const {
    return Kind == Step::Call || Kind == Step::CallWithStatus;
  }
  bool is(Step Wanted, ErrorChannel On) const {
    return Kind == Wanted && Operand == static_cast<unsigned>(On);
  }
};

class Program {
public:
  explicit Program(llvm::ArrayRef<const UnitResult *> Units);

  const Linker Linked;
  const IgnoredParameters Parameters;

  llvm::ArrayRef<ProgramNode> nodes() const { return Nodes; }
  const ProgramNode &node(unsigned Index) const { return Nodes[Index]; }
  unsigned functionCount() const { return Linked.functions().size(); }
  const LinkedFunction &function(unsigned Index) const {
    return Linked.functions()[Index];
  }

  /// An entry is never a call.
  unsigned entryOf(unsigned Function) const { return Entries[Function]; }
  auto nodesOf(unsigned Function) const {
    return llvm::seq(Entries[Function], Entries[Function + 1]);
  }
  /// The nodes that call \p Function.
  llvm::ArrayRef<unsigned> callsOf(unsigned Function) const {
    return Calls[Function];
  }
  /// The variants of a Raise, Store or Tolerate node.
  llvm::ArrayRef<unsigned> copiesOf(const FlowNode &Source) const;

  Location placeOf(unsigned Node) const;

private:
  void addFunction(unsigned Index);
  void addDispatcher(unsigned Index);

  std::vector<ProgramNode> Nodes;
  /// By routine, and one past the last.
  std::vector<unsigned> Entries;
  std::vector<llvm::SmallVector<unsigned, 1>> Calls;
  llvm::DenseMap<const FlowNode *, llvm::SmallVector<unsigned, 1>> Copies;
};

} // namespace cutidy
