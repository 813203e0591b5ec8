#include "checks/analysis/flow/GraphWriter.h"
#include "checks/solver/CorrelatedBranches.h"
#include "llvm/ADT/STLExtras.h"
#include <utility>

namespace cutidy {

unsigned GraphWriter::append(FlowNode Node) {
  unsigned Index = Nodes.size();
  Nodes.push_back(std::move(Node));
  jumpTo(Index);
  OpenEnds = {Index};
  return Index;
}

void GraphWriter::jumpTo(unsigned Node) {
  for (unsigned End : OpenEnds)
    Nodes[End].Next.push_back(Node);
  OpenEnds.clear();
}

void GraphWriter::bypassJumps() {
  // Going backwards means that later successors are already simplified, so a
  // branch whose sides are both empty collapses too.
  std::vector<unsigned> Target(Nodes.size());
  for (unsigned Index = Nodes.size(); Index-- > 0;) {
    FlowNode &Node = Nodes[Index];
    for (unsigned &Next : Node.Next)
      if (Next > Index)
        Next = Target[Next];
    llvm::sort(Node.Next);
    Node.Next.erase(llvm::unique(Node.Next), Node.Next.end());
    bool IsJump = Node.Kind == Step::Pass && Node.Next.size() == 1;
    Target[Index] = IsJump ? Node.Next.front() : Index;
  }
}

/// Most steps are about conditions that are tested only once, and so rule out
/// no path. This turns them into jumps.
void GraphWriter::dropLoneConditions() {
  llvm::DenseMap<unsigned, unsigned> Repeated = lastTestsIn(Nodes);
  for (FlowNode &Node : Nodes)
    if (llvm::is_contained({Step::AssumeTrue, Step::AssumeFalse, Step::Forget},
                           Node.Kind) &&
        !Repeated.contains(Node.Operand))
      Node = {.Next = std::move(Node.Next), .Try = Node.Try};
}

std::vector<unsigned> GraphWriter::finish(llvm::ArrayRef<unsigned> Entries,
                                          FunctionFacts &Function) {
  bypassJumps();
  dropLoneConditions();
  bypassJumps();

  std::vector<unsigned> NewIndex(Nodes.size(), Dropped);
  std::vector<unsigned> Pending(Entries.begin(), Entries.end());
  while (!Pending.empty()) {
    unsigned Index = Pending.back();
    Pending.pop_back();
    if (std::exchange(NewIndex[Index], 0) == Dropped)
      llvm::append_range(Pending, Nodes[Index].Next);
  }

  for (auto [Index, Node] : llvm::enumerate(Nodes)) {
    if (NewIndex[Index] == Dropped)
      continue;
    NewIndex[Index] = Function.Nodes.size();
    Function.Nodes.push_back(std::move(Node));
  }
  for (FlowNode &Node : Function.Nodes)
    for (unsigned &Next : Node.Next)
      Next = NewIndex[Next];
  for (unsigned Handler : Entries.drop_front())
    Function.Handlers.push_back(NewIndex[Handler]);
  return NewIndex;
}

} // namespace cutidy
