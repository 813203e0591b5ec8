// Assembles the nodes and edges of one function's flow graph. Nodes are
// appended after the "open ends", which a caller saves and restores to make
// branches.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cutidy {

/// Appends nodes to a flow graph, and finally removes those that are
/// unreachable or only jump to another.
class GraphWriter {
public:
  /// Adds \p Node after the open ends, makes it the only open end, and returns
  /// its index.
  unsigned append(FlowNode Node);
  FlowNode &last() { return Nodes.back(); }
  /// Connects the open ends to an existing node.
  void jumpTo(unsigned Node);

  /// The open ends: the nodes whose successor is the next node to be added.
  llvm::SmallVector<unsigned, 2> OpenEnds;

  static constexpr unsigned Dropped = ~0U;

  /// Moves the nodes that \p Entries reach to \p Function, without plain jumps.
  /// The first entry is node 0 and the rest are handlers. Returns each node's
  /// new index, or Dropped.
  std::vector<unsigned> finish(llvm::ArrayRef<unsigned> Entries,
                               FunctionFacts &Function);

private:
  void bypassJumps();
  void dropLoneConditions();

  std::vector<FlowNode> Nodes;
};

} // namespace cutidy
