#include "checks/solver/StoredStatuses.h"
#include "checks/solver/CorrelatedBranches.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace cutidy {

struct StoredStatuses::Variable {
  unsigned Number = 0;
  /// The index in FunctionFacts::Nodes of the last node that mentions it.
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
    Variable &Var = Locals[Node.Operand];
    Var.Number = Node.Operand;
    Var.LastMention = std::max(Var.LastMention, sourceIndexOf(Node));
    if (Node.Kind == Step::Store)
      Var.Stores.push_back(Index);
  }
  std::vector<unsigned> Earliest =
      earliestReachable(*Code.function(Function).Facts);
  for (const auto &[Number, Var] : Locals)
    follow(Var, Earliest);
}

/// Returns the outcome if the search ends at node \p Index, or nothing if the
/// variable still holds the unread status after it.
std::optional<StatusOutcome>
StoredStatuses::finalOutcomeAt(unsigned Index, const Variable &Var,
                               llvm::ArrayRef<unsigned> Earliest) const {
  const ProgramNode &Node = Code.node(Index);
  if (Node.Kind == Step::Return)
    return lostAt(Index);
  if (Node.Kind == Step::Stop || Node.Kind == Step::Failure)
    return StatusOutcome();
  if (Node.isCall() && Node.Operand != NoIndex &&
      !Success.ofCallTo(Node.Operand).returns())
    return StatusOutcome();

  const PathOutcomes &Onward = Success.after(Index);
  if (mentionsVariable(Node) && Node.Operand == Var.Number) {
    if (Node.Kind == Step::Load)
      return StatusOutcome{.Read = Index,
                           .IsReadByCallee = Node.Source->Receiver.has_value()};
    if (Node.Kind == Step::Overwrite)
      return Onward.returns() || !Onward.Bits ? lostAt(Index) : StatusOutcome();
  }
  // Stopping after a variable's last mention keeps the time linear in a
  // function with many variables.
  if (Earliest[sourceIndexOf(Node)] > Var.LastMention)
    return Onward.returns()
               ? lostAt(Onward.Witnesses[PathOutcomes::Returns].Last)
               : StatusOutcome();
  return std::nullopt;
}

void StoredStatuses::follow(const Variable &Var,
                            llvm::ArrayRef<unsigned> Earliest) {
  // The forward pass finds the nodes at which the variable holds an unread
  // status. Live maps each of them to the outcome of the paths after it.
  llvm::DenseMap<unsigned, StatusOutcome> Live;
  llvm::DenseSet<unsigned> Entered;
  llvm::SmallVector<std::pair<unsigned, StatusOutcome>> Worklist;
  llvm::SmallVector<unsigned> Pending(Var.Stores.begin(), Var.Stores.end());
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    if (!Live.try_emplace(Index).second)
      continue;
    for (unsigned Next : Code.node(Index).Next) {
      if (!Entered.insert(Next).second)
        continue;
      if (std::optional<StatusOutcome> End =
              finalOutcomeAt(Next, Var, Earliest)) {
        Worklist.emplace_back(Next, *End);
        continue;
      }
      Pending.push_back(Next);
      if (const ProgramNode &Node = Code.node(Next);
          Node.Kind == Step::LoadInAssert && Node.Operand == Var.Number)
        Worklist.emplace_back(Next, StatusOutcome{.Asserted = Next});
    }
  }

  // The backward pass propagates the outcomes from the nodes that decide them
  // to the stores.
  while (!Worklist.empty()) {
    auto [Index, Outcome] = Worklist.pop_back_val();
    if (const ProgramNode &Node = Code.node(Index);
        Node.Kind == Step::Dismiss && Node.Operand == Var.Number)
      Outcome.LostUndismissed = NoIndex;
    for (unsigned Previous : Code.node(Index).Previous)
      if (auto Found = Live.find(Previous);
          Found != Live.end() && mergeInto(Found->second, Outcome))
        Worklist.emplace_back(Previous, Found->second);
  }
  for (unsigned Store : Var.Stores)
    Outcomes[Store] = Live[Store];
}

} // namespace cutidy
