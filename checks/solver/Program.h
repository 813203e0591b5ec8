// Joins the flow graphs of all units into one graph, on which the solver's
// analyses run. Calls are resolved and correlated branches are split. Nodes and
// functions are referred to by their indices.
#pragma once

#include "checks/solver/IgnoredParameters.h"
#include "checks/solver/Linker.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include <map>

namespace cutidy {

struct ProgramNode {
  Step Kind = Step::Pass;
  /// As in a FlowNode, except that for a call it is the index of the called
  /// function, or NoIndex if that is unknown.
  unsigned Operand = 0;
  unsigned Function = 0;
  /// The node that this one is a copy of. Null in a dispatcher.
  const FlowNode *Source = nullptr;
  llvm::SmallVector<unsigned, 2> Next;
  llvm::SmallVector<unsigned, 2> Previous;

  bool isCall() const {
    return Kind == Step::Call || Kind == Step::CallWithStatus;
  }
  bool returns(ReturnKind AtLeast) const {
    return Kind == Step::Return && ReturnKind(Operand) >= AtLeast;
  }
  bool is(Step Wanted, ErrorChannel Channel) const {
    return Kind == Wanted && Operand == static_cast<unsigned>(Channel);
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

  /// Returns the first node of \p Function, which is never a call.
  unsigned entryOf(unsigned Function) const { return Entries[Function]; }
  auto nodesOf(unsigned Function) const {
    return llvm::seq(Entries[Function], Entries[Function + 1]);
  }
  /// Returns the unit that has \p Node, or null in a dispatcher.
  const UnitResult *unitOf(unsigned Node) const {
    return function(Nodes[Node].Function).Unit;
  }
  /// Returns the nodes that call \p Function.
  llvm::ArrayRef<unsigned> callsOf(unsigned Function) const {
    return Calls[Function];
  }
  /// Returns the copies into which splitCorrelatedBranches has split \p Source.
  /// Only the kinds of node that claims are about are recorded.
  llvm::ArrayRef<unsigned> copiesOf(const FlowNode &Source) const;

  /// Returns all copies of the function whose body begins at \p Where.
  llvm::ArrayRef<unsigned> functionsAt(const Location &Where) const;

  /// Returns an empty location if \p Node has none.
  Location locationOf(unsigned Node) const;

private:
  void addFunction(unsigned Index);
  void addDispatcher(unsigned Index);

  std::vector<ProgramNode> Nodes;
  /// It is filled on first use, as only fixes need it.
  mutable std::map<Location, llvm::SmallVector<unsigned, 1>> ByLocation;
  /// The first node of each function, followed by the number of nodes.
  std::vector<unsigned> Entries;
  std::vector<llvm::SmallVector<unsigned, 1>> Calls;
  llvm::DenseMap<const FlowNode *, llvm::SmallVector<unsigned, 1>> Copies;
};

} // namespace cutidy
