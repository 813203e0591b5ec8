#include "checks/solver/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringRef.h"
#include <tuple>

namespace {
/// A function, in the form that LLVM's graph algorithms take.
struct CallNode {
  llvm::SmallVector<CallNode *, 2> Callees;
};
} // namespace

template <> struct llvm::GraphTraits<CallNode *> {
  using NodeRef = CallNode *;
  using ChildIteratorType = CallNode **;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static CallNode **child_begin(NodeRef Node) { return Node->Callees.begin(); }
  static CallNode **child_end(NodeRef Node) { return Node->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cutidy {

CallGraph::CallGraph(
    const Program &Code,
    llvm::function_ref<bool(const LinkedFunction &)> HasUnseenCallers)
    : Code(Code), CallCounts(Code.functionCount()),
      Outermost(Code.functionCount()), Shadowed(Code.functionCount()),
      Reached(Code.functionCount()) {
  for (unsigned Function : llvm::seq(Code.functionCount())) {
    for (unsigned Index : Code.nodesOf(Function))
      if (const ProgramNode &Node = Code.node(Index);
          Node.isCall() && Node.Operand != NoIndex && Node.Operand != Function)
        Callees.push_back(Node.Operand);
    FirstCallee.push_back(Callees.size());
  }
  for (unsigned Callee : Callees)
    ++CallCounts[Callee];
  rank();
  groupCopies();
  shadowUncalledCopies();
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions()))
    if (Function.Facts && !Shadowed[Index])
      Outermost[Index] = CallCounts[Index] == 0 ||
                         Function.Facts->StartsThread ||
                         HasUnseenCallers(Function);
  markReached();
}

void CallGraph::rank() {
  std::vector<CallNode> Nodes(Code.functionCount());
  CallNode Root;
  for (auto [Index, Node] : llvm::enumerate(Nodes)) {
    Root.Callees.push_back(&Node);
    for (unsigned Callee : calleesOf(Index))
      Node.Callees.push_back(&Nodes[Callee]);
  }
  Ranks.resize(Nodes.size());
  unsigned Rank = 0;
  for (auto Cycle = llvm::scc_begin(&Root); (*Cycle).front() != &Root;
       ++Cycle, ++Rank)
    for (const CallNode *Node : *Cycle)
      Ranks[Node - Nodes.data()] = Rank;
}

void CallGraph::groupCopies() {
  using Key = std::tuple<unsigned, unsigned, llvm::StringRef, llvm::StringRef>;
  llvm::DenseMap<Key, unsigned> GroupByKey;
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions())) {
    // Dispatchers come after all real functions.
    if (!Function.Facts)
      break;
    const Location &Where = Function.Facts->Where;
    // The name of a class template's destructor includes the template
    // arguments.
    llvm::StringRef Name =
        llvm::StringRef(Function.Facts->Self.Name).split('<').first;
    auto [Entry, IsNew] = GroupByKey.try_emplace(
        {Where.Line, Where.Column, Where.File, Name}, Groups.size());
    if (IsNew)
      Groups.emplace_back();
    GroupOf.push_back(Entry->second);
    if (!Function.Facts->IsPattern)
      Groups[Entry->second].push_back(Index);
  }
}

void CallGraph::shadowUncalledCopies() {
  std::vector<unsigned> CalledCopies(Groups.size());
  for (auto [Index, Group] : llvm::enumerate(GroupOf))
    CalledCopies[Group] += CallCounts[Index] != 0;

  auto IsRedundant = [&](unsigned Index) {
    const FunctionFacts *Facts = Code.function(Index).Facts;
    if (Facts && Facts->IsPattern && !instancesOf(Index).empty())
      return true;
    return CallCounts[Index] == 0 &&
           (!Facts || (!Facts->StartsThread && CalledCopies[GroupOf[Index]]));
  };
  auto Pending = llvm::to_vector(llvm::seq(Code.functionCount()));
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    if (Shadowed[Index] || !IsRedundant(Index))
      continue;
    Shadowed[Index] = true;
    for (unsigned Callee : calleesOf(Index)) {
      if (--CallCounts[Callee])
        continue;
      if (Code.function(Callee).Facts)
        --CalledCopies[GroupOf[Callee]];
      Pending.push_back(Callee);
    }
  }
}

void CallGraph::markReached() {
  llvm::SmallVector<unsigned> Pending(Outermost.set_bits());
  while (!Pending.empty())
    if (unsigned Index = Pending.pop_back_val(); !Reached[Index]) {
      Reached[Index] = true;
      llvm::append_range(Pending, calleesOf(Index));
    }
}

} // namespace cutidy
