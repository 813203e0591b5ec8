// Removes the paths on which one unchanged condition is both true and false.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cutidy {

/// A node, as it is reached with certain conditions known.
struct SplitNode {
  /// The index in FunctionFacts::Nodes.
  unsigned Node = 0;
  llvm::SmallVector<unsigned, 2> Next;
};

/// Variant 0 is the entry. A node has a bounded number of variants; past that,
/// conditions are forgotten, which can only add paths.
std::vector<SplitNode> splitCorrelatedBranches(const FunctionFacts &Function);

/// For each node, the first node in source order that it can reach or is.
std::vector<unsigned> earliestReachable(const FunctionFacts &Function);

} // namespace cutidy
