// Removes the paths on which one unchanged condition is both true and false:
//
//   if (gpu) kernel<<<1, 1>>>();
//   if (gpu) CHECK(cudaGetLastError());
//
// A plain flow graph has a path that launches and then skips the check.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cutidy {

/// A copy of a FlowNode, for the paths that reach it with certain conditions
/// known to be true or false.
struct SplitNode {
  /// The index in FunctionFacts::Nodes.
  unsigned Node = 0;
  /// The successors, as indices among the copies.
  llvm::SmallVector<unsigned, 2> Next;
};

/// Returns the graph of \p Function with each node copied once for each set of
/// known conditions that reaches it. Edges that contradict what is known are
/// left out, so later analyses need not know about conditions at all.
///
/// Copy 0 is the entry. The number of copies is bounded. Past the bound,
/// conditions are forgotten, which can add paths but never loses one.
std::vector<SplitNode> splitCorrelatedBranches(const FunctionFacts &Function);

/// Returns the last node that tests each condition. A condition that only one
/// branch tests is left out, as it cannot contradict itself.
llvm::DenseMap<unsigned, unsigned> lastTestsIn(llvm::ArrayRef<FlowNode> Nodes);

/// Returns for each node the lowest index that it can reach, its own included.
/// Nodes are in source order, so nothing before that index can run again.
std::vector<unsigned> earliestReachable(const FunctionFacts &Function);

} // namespace cutidy
