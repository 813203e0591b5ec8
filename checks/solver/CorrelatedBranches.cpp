#include "checks/solver/CorrelatedBranches.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <optional>

namespace cutidy {

constexpr size_t MaxKnown = 6;
constexpr size_t MinCopies = 4, MaxCopies = 64;
/// In a huge function, each node gets fewer variants.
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

/// For each condition that is worth remembering, the last node that tests it.
static llvm::DenseMap<unsigned, unsigned>
lastTestsIn(const FunctionFacts &Function) {
  llvm::DenseMap<unsigned, unsigned> Last, Sides;
  for (size_t Index = 0; Index < Function.Nodes.size(); ++Index) {
    const FlowNode &Node = Function.Nodes[Index];
    if (!isAssumption(Node))
      continue;
    // A branch with nothing on either side decides nothing.
    if (Index + 1 < Function.Nodes.size())
      if (const FlowNode &Other = Function.Nodes[Index + 1];
          isAssumption(Other) && Other.Operand == Node.Operand &&
          Other.Kind != Node.Kind && Other.Next == Node.Next) {
        ++Index;
        continue;
      }
    if (++Sides[Node.Operand] > 2)
      Last[Node.Operand] = Index;
  }
  return Last;
}

namespace {

/// Conditions and their values, the most recently tested last.
using Knowledge = llvm::SmallVector<std::pair<unsigned, bool>, MaxKnown>;

class BranchSplitter {
public:
  BranchSplitter(const FunctionFacts &Function,
                 llvm::DenseMap<unsigned, unsigned> LastTests)
      : Function(Function), LastTests(std::move(LastTests)),
        Earliest(earliestReachable(Function)), ByNode(Function.Nodes.size()),
        Limit(std::clamp(CopiesPerFunction / Function.Nodes.size(), MinCopies,
                         MaxCopies)) {}

  std::vector<SplitNode> run() {
    copyFor(0, {});
    for (unsigned Handler : Function.Handlers)
      copyFor(Handler, {});
    for (size_t Index = 0; Index < Copies.size(); ++Index)
      for (unsigned Next : Function.Nodes[Copies[Index].Node].Next)
        if (std::optional<unsigned> Reached = follow(Next, Known[Index]);
            Reached && !llvm::is_contained(Copies[Index].Next, *Reached))
          Copies[Index].Next.push_back(*Reached);
    return std::move(Copies);
  }

private:
  /// Passes over the nodes that only tell of conditions, which are most.
  std::optional<unsigned> follow(unsigned Index, const Knowledge &Before) {
    // They can form a loop.
    constexpr unsigned MaxPassed = 32;
    std::optional<Knowledge> Facts = enter(Index, Before);
    for (unsigned Passed = 0; Facts && Passed < MaxPassed; ++Passed) {
      const FlowNode &Node = Function.Nodes[Index];
      if (Node.Next.size() != 1 ||
          !(isAssumption(Node) || Node.Kind == Step::Forget ||
            Node.Kind == Step::Pass))
        break;
      Index = Node.Next.front();
      Facts = enter(Index, std::move(*Facts));
    }
    return Facts ? std::optional(copyFor(Index, std::move(*Facts)))
                 : std::nullopt;
  }

  /// Nothing if the node contradicts what is known.
  std::optional<Knowledge> enter(unsigned Index, Knowledge Facts) const {
    const FlowNode &Node = Function.Nodes[Index];
    bool Assumes = isAssumption(Node) && LastTests.contains(Node.Operand);
    bool Value = Node.Kind == Step::AssumeTrue;
    if (Assumes && llvm::is_contained(Facts, std::pair(Node.Operand, !Value)))
      return std::nullopt;
    if (Assumes || Node.Kind == Step::Forget)
      llvm::erase_if(Facts,
                     [&](auto Fact) { return Fact.first == Node.Operand; });
    if (Assumes)
      Facts.emplace_back(Node.Operand, Value);
    llvm::erase_if(Facts, [&](auto Fact) {
      return LastTests.lookup(Fact.first) < Earliest[Index];
    });
    if (Facts.size() > MaxKnown)
      Facts.erase(Facts.begin());
    return Facts;
  }

  unsigned copyFor(unsigned Node, Knowledge Facts) {
    llvm::SmallVector<unsigned, 1> &Existing = ByNode[Node];
    for (;; Facts.erase(Facts.begin())) {
      for (unsigned Index : Existing)
        if (std::is_permutation(Facts.begin(), Facts.end(),
                                Known[Index].begin(), Known[Index].end()))
          return Index;
      // The reserve keeps the newest fact, which is the likeliest to matter.
      if (Facts.empty() ||
          Existing.size() < (Facts.size() == 1 ? 2 * Limit : Limit))
        break;
    }
    Existing.push_back(Copies.size());
    Copies.push_back({Node});
    Known.push_back(std::move(Facts));
    return Existing.back();
  }

  const FunctionFacts &Function;
  llvm::DenseMap<unsigned, unsigned> LastTests;
  std::vector<unsigned> Earliest;
  std::vector<llvm::SmallVector<unsigned, 1>> ByNode;
  size_t Limit;
  std::vector<SplitNode> Copies;
  std::vector<Knowledge> Known;
};

} // namespace

std::vector<SplitNode> splitCorrelatedBranches(const FunctionFacts &Function) {
  if (auto LastTests = lastTestsIn(Function); !LastTests.empty())
    return BranchSplitter(Function, std::move(LastTests)).run();
  std::vector<SplitNode> Same;
  Same.reserve(Function.Nodes.size());
  for (auto [Index, Node] : llvm::enumerate(Function.Nodes))
    Same.push_back({unsigned(Index), {Node.Next.begin(), Node.Next.end()}});
  return Same;
}

} // namespace cutidy
