#include "checks/solver/StoredStatuses.h"
#include "checks/solver/CorrelatedBranches.h"
#include "llvm/ADT/MapVector.h"

namespace cutidy {

struct StoredStatuses::Variable {
  unsigned Number = 0;
  /// In source order.
  unsigned LastMention = 0;
  llvm::SmallVector<unsigned, 1> Stores;
};

static bool mentionsVariable(const ProgramNode &Node) {
  return llvm::is_contained({Step::Store, Step::Load, Step::LoadInAssert,
                             Step::Dismiss, Step::Overwrite},
                            Node.Kind);
}

static bool mergeInto(StatusOutcome &To, const StatusOutcome &From) {
  StatusOutcome Before = To;
  for (unsigned StatusOutcome::*Field :
       {&StatusOutcome::Read, &StatusOutcome::Asserted, &StatusOutcome::Lost,
        &StatusOutcome::LostUndismissed})
    if (To.*Field == NoIndex)
      To.*Field = From.*Field;
  To.IsReadByCallee |= From.IsReadByCallee;
  return To != Before;
}

static StatusOutcome lostAt(unsigned Node) {
  return {.Lost = Node, .LostUndismissed = Node};
}

StatusOutcome StoredStatuses::outcomeOf(const FlowNode &Store) {
  StatusOutcome All;
  for (unsigned Copy : Code.copiesOf(Store)) {
    if (!Outcomes.contains(Copy))
      followAllIn(Code.node(Copy).Function);
    mergeInto(All, Outcomes[Copy]);
  }
  return All;
}

unsigned StoredStatuses::sourceIndexOf(const ProgramNode &Node) const {
  return Node.Source - Code.function(Node.Function).Facts->Nodes.data();
}

void StoredStatuses::followAllIn(unsigned Function) {
  llvm::MapVector<unsigned, Variable> Locals;
  for (unsigned Index : Code.nodesOf(Function)) {
    const ProgramNode &Node = Code.node(Index);
    if (!mentionsVariable(Node))
      continue;
    Variable &Local = Locals[Node.Operand];
    Local.Number = Node.Operand;
    Local.LastMention = std::max(Local.LastMention, sourceIndexOf(Node));
    if (Node.Kind == Step::Store)
      Local.Stores.push_back(Index);
  }
  std::vector<unsigned> Earliest =
      earliestReachable(*Code.function(Function).Facts);
  for (const auto &[Number, Local] : Locals)
    follow(Local, Earliest);
}

/// Nothing if the status lives on past the node.
std::optional<StatusOutcome>
StoredStatuses::endAt(unsigned Index, const Variable &Local,
                      llvm::ArrayRef<unsigned> Earliest) const {
  const ProgramNode &Node = Code.node(Index);
  if (Node.Kind == Step::Return)
    return lostAt(Index);
  if (Node.Kind == Step::Stop || Node.Kind == Step::Failure)
    return StatusOutcome();
  if (Node.Kind == Step::Unknown)
    return StatusOutcome{.Read = Index};
  if (Node.isCall() && Node.Operand != NoIndex &&
      !Success.ofCallTo(Node.Operand).returns())
    return StatusOutcome();

  const PathOutcomes &Onward = Success.after(Index);
  if (mentionsVariable(Node) && Node.Operand == Local.Number) {
    if (Node.Kind == Step::Load)
      return StatusOutcome{.Read = Index,
                           .IsReadByCallee = Node.Source->Receiver.has_value()};
    if (Node.Kind == Step::Overwrite)
      return Onward.returns() || !Onward.Bits ? lostAt(Index) : StatusOutcome();
  }
  // Not following a variable past its last mention keeps many of them linear.
  if (Earliest[sourceIndexOf(Node)] > Local.LastMention)
    return Onward.returns()
               ? lostAt(Onward.Witnesses[PathOutcomes::Returns].Last)
               : StatusOutcome();
  return std::nullopt;
}

void StoredStatuses::follow(const Variable &Local,
                            llvm::ArrayRef<unsigned> Earliest) {
  // Forwards, to find where the variable holds a status. Each of those nodes
  // gets the fate of the status just after it.
  llvm::DenseMap<unsigned, StatusOutcome> Live;
  llvm::DenseSet<unsigned> Entered;
  llvm::SmallVector<std::pair<unsigned, StatusOutcome>> Known;
  llvm::SmallVector<unsigned> Pending(Local.Stores.begin(), Local.Stores.end());
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    if (!Live.try_emplace(Index).second)
      continue;
    for (unsigned Next : Code.node(Index).Next) {
      if (!Entered.insert(Next).second)
        continue;
      if (std::optional<StatusOutcome> End = endAt(Next, Local, Earliest)) {
        Known.emplace_back(Next, *End);
        continue;
      }
      Pending.push_back(Next);
      if (const ProgramNode &Node = Code.node(Next);
          Node.Kind == Step::LoadInAssert && Node.Operand == Local.Number)
        Known.emplace_back(Next, StatusOutcome{.Asserted = Next});
    }
  }

  // Backwards, from the nodes at which something happens to it.
  while (!Known.empty()) {
    auto [Index, Ahead] = Known.pop_back_val();
    if (const ProgramNode &Node = Code.node(Index);
        Node.Kind == Step::Dismiss && Node.Operand == Local.Number)
      Ahead.LostUndismissed = NoIndex;
    for (unsigned Previous : Code.node(Index).Previous)
      if (auto Found = Live.find(Previous);
          Found != Live.end() && mergeInto(Found->second, Ahead))
        Known.emplace_back(Previous, Found->second);
  }
  for (unsigned Store : Local.Stores)
    Outcomes[Store] = Live[Store];
}

} // namespace cutidy
