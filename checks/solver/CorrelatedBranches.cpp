#include "checks/solver/CorrelatedBranches.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <optional>

namespace cutidy {

constexpr size_t MaxKnownConditions = 6;
/// The bounds on the number of copies of one node.
constexpr size_t MinCopies = 4, MaxCopies = 64;
/// The budget that a function's nodes share, so that those of a huge function
/// get fewer copies each.
constexpr size_t CopiesPerFunction = 200'000;

std::vector<unsigned> earliestReachable(const FunctionFacts &Function) {
  size_t Count = Function.Nodes.size();
  std::vector<llvm::SmallVector<unsigned, 2>> Previous(Count);
  for (auto [Index, Node] : llvm::enumerate(Function.Nodes))
    for (unsigned Next : Node.Next)
      Previous[Next].push_back(Index);
  std::vector<unsigned> Earliest(Count, Count);
  for (unsigned First = 0; First < Count; ++First) {
    llvm::SmallVector<unsigned> Pending = {First};
    while (!Pending.empty())
      if (unsigned Index = Pending.pop_back_val(); Earliest[Index] == Count) {
        Earliest[Index] = First;
        Pending.append(Previous[Index]);
      }
  }
  return Earliest;
}

static bool isAssumption(const FlowNode &Node) {
  return Node.Kind == Step::AssumeTrue || Node.Kind == Step::AssumeFalse;
}

llvm::DenseMap<unsigned, unsigned> lastTestsIn(llvm::ArrayRef<FlowNode> Nodes) {
  llvm::DenseMap<unsigned, unsigned> Last, SideCounts;
  for (size_t Index = 0; Index < Nodes.size(); ++Index) {
    const FlowNode &Node = Nodes[Index];
    if (!isAssumption(Node))
      continue;
    // A branch with nothing on either side decides nothing.
    if (Index + 1 < Nodes.size())
      if (const FlowNode &Other = Nodes[Index + 1];
          isAssumption(Other) && Other.Operand == Node.Operand &&
          Other.Kind != Node.Kind && Other.Next == Node.Next) {
        ++Index;
        continue;
      }
    // One branch has two sides, so a third side means a second test.
    if (++SideCounts[Node.Operand] > 2)
      Last[Node.Operand] = Index;
  }
  return Last;
}

namespace {

/// The numbers of conditions with their values, the most recently tested last.
using KnownConditions =
    llvm::SmallVector<std::pair<unsigned, bool>, MaxKnownConditions>;

/// Walks the graph from its entries, and makes a copy of a node whenever it is
/// reached with a new set of known conditions.
class BranchSplitter {
public:
  BranchSplitter(const FunctionFacts &Function,
                 llvm::DenseMap<unsigned, unsigned> LastTests)
      : Function(Function), LastTests(std::move(LastTests)),
        Earliest(earliestReachable(Function)),
        CopiesOfNode(Function.Nodes.size()),
        CopyLimit(std::clamp(CopiesPerFunction / Function.Nodes.size(),
                             MinCopies, MaxCopies)) {}

  std::vector<SplitNode> run() {
    copyFor(0, {});
    for (unsigned Handler : Function.Handlers)
      copyFor(Handler, {});
    for (size_t Index = 0; Index < Copies.size(); ++Index)
      for (unsigned Next : Function.Nodes[Copies[Index].Node].Next)
        if (std::optional<unsigned> Reached =
                successorCopy(Next, ConditionsOfCopy[Index]);
            Reached && !llvm::is_contained(Copies[Index].Next, *Reached))
          Copies[Index].Next.push_back(*Reached);
    return std::move(Copies);
  }

private:
  /// Returns the copy to which an edge into node \p Index leads, or nothing if
  /// the edge contradicts \p Before. Nodes that only affect conditions are
  /// skipped, since they are the majority and need no copies.
  std::optional<unsigned> successorCopy(unsigned Index,
                                        const KnownConditions &Before) {
    // The limit is needed because such nodes can form a loop.
    constexpr unsigned MaxSkipped = 32;
    std::optional<KnownConditions> Known = conditionsAfter(Index, Before);
    for (unsigned Skipped = 0; Known && Skipped < MaxSkipped; ++Skipped) {
      const FlowNode &Node = Function.Nodes[Index];
      if (Node.Next.size() != 1 ||
          !(isAssumption(Node) || Node.Kind == Step::Forget ||
            Node.Kind == Step::Pass))
        break;
      Index = Node.Next.front();
      Known = conditionsAfter(Index, std::move(*Known));
    }
    return Known ? std::optional(copyFor(Index, std::move(*Known)))
                 : std::nullopt;
  }

  /// Returns what is known after node \p Index, or nothing if the node
  /// contradicts \p Known.
  std::optional<KnownConditions> conditionsAfter(unsigned Index,
                                                 KnownConditions Known) const {
    const FlowNode &Node = Function.Nodes[Index];
    bool Assumes = isAssumption(Node) && LastTests.contains(Node.Operand);
    bool Value = Node.Kind == Step::AssumeTrue;
    if (Assumes && llvm::is_contained(Known, std::pair(Node.Operand, !Value)))
      return std::nullopt;
    if (Assumes || Node.Kind == Step::Forget)
      llvm::erase_if(Known, [&](auto Condition) {
        return Condition.first == Node.Operand;
      });
    if (Assumes)
      Known.emplace_back(Node.Operand, Value);
    // A condition that cannot be tested again would only cause needless copies.
    llvm::erase_if(Known, [&](auto Condition) {
      return LastTests.lookup(Condition.first) < Earliest[Index];
    });
    if (Known.size() > MaxKnownConditions)
      Known.erase(Known.begin());
    return Known;
  }

  /// Returns the copy of \p Node for \p Known, and makes it if necessary. If
  /// the node has too many copies, the oldest conditions are dropped.
  unsigned copyFor(unsigned Node, KnownConditions Known) {
    llvm::SmallVector<unsigned, 1> &Existing = CopiesOfNode[Node];
    for (;; Known.erase(Known.begin())) {
      for (unsigned Index : Existing)
        if (std::is_permutation(Known.begin(), Known.end(),
                                ConditionsOfCopy[Index].begin(),
                                ConditionsOfCopy[Index].end()))
          return Index;
      // A single condition gets twice the limit, since the newest one is the
      // likeliest to matter.
      if (Known.empty() ||
          Existing.size() < (Known.size() == 1 ? 2 * CopyLimit : CopyLimit))
        break;
    }
    Existing.push_back(Copies.size());
    Copies.push_back({Node});
    ConditionsOfCopy.push_back(std::move(Known));
    return Existing.back();
  }

  const FunctionFacts &Function;
  llvm::DenseMap<unsigned, unsigned> LastTests;
  std::vector<unsigned> Earliest;
  std::vector<llvm::SmallVector<unsigned, 1>> CopiesOfNode;
  size_t CopyLimit;
  std::vector<SplitNode> Copies;
  std::vector<KnownConditions> ConditionsOfCopy;
};

} // namespace

std::vector<SplitNode> splitCorrelatedBranches(const FunctionFacts &Function) {
  if (auto LastTests = lastTestsIn(Function.Nodes); !LastTests.empty())
    return BranchSplitter(Function, std::move(LastTests)).run();
  std::vector<SplitNode> Unsplit;
  Unsplit.reserve(Function.Nodes.size());
  for (auto [Index, Node] : llvm::enumerate(Function.Nodes))
    Unsplit.push_back({unsigned(Index), {Node.Next.begin(), Node.Next.end()}});
  return Unsplit;
}

} // namespace cutidy
