#pragma once

#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cutidy {

/// Appends steps to a flow graph, and in the end drops what says nothing.
class GraphWriter {
public:
  /// Adds \p Node after the open ends and makes it the only one.
  unsigned append(FlowNode Node);
  /// Connects the open ends to an existing node.
  void jumpTo(unsigned Node);

  /// The nodes that wait for a successor.
  llvm::SmallVector<unsigned, 2> Ends;

  static constexpr unsigned Dropped = ~0U;

  /// Moves the nodes that \p Entries reach to \p Function, without plain jumps.
  /// The first entry is node 0 and the rest are handlers. Returns each node's
  /// new index, or Dropped.
  std::vector<unsigned> finish(llvm::ArrayRef<unsigned> Entries,
                               FunctionFacts &Function);

private:
  void bypassJumps();

  std::vector<FlowNode> Nodes;
};

} // namespace cutidy
