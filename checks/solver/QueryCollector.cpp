#include "checks/solver/QueryCollector.h"

namespace cutidy {

CrossTUQuery callersOf(const LinkedFunction &Function) {
  return {CrossTUQuery::Callers, Function.Facts->Self,
          Function.Facts->IsCalledByName && !Function.IsAddressTaken};
}

void QueryCollector::askCallers(unsigned Index) {
  const LinkedFunction &Function = Code.function(Index);
  if (Function.Facts && !Function.Facts->StartsThread &&
      (Function.Facts->IsShared || Function.IsAddressTaken))
    Asked.insert(callersOf(Function));
}

void QueryCollector::askDefinition(const Symbol &Function) {
  Asked.insert({CrossTUQuery::Definition, Function});
}

void QueryCollector::askDefinition(const UnitResult &Unit, unsigned Index) {
  const Callee &Called = Unit.Facts.Callees[Index];
  if (Called.Kind != CalleeKind::Local)
    Asked.insert(
        {CrossTUQuery::Definition, Called.Target, Called.IsCalledByName});
}

void QueryCollector::askReceiver(const UnitResult &Unit,
                                 const PassedArgument &Given) {
  llvm::SmallVector<std::pair<const UnitResult *, PassedArgument>> Pending = {
      {&Unit, Given}};
  while (!Pending.empty()) {
    auto [From, Next] = Pending.pop_back_val();
    askDefinition(*From, Next.Callee);
    unsigned Target = Code.Linked.targetOf(*From, Next.Callee);
    if (Target == NoIndex || !Code.function(Target).Facts ||
        !Receivers.insert({Target, Next.Parameter}).second)
      continue;
    const LinkedFunction &Receiver = Code.function(Target);
    for (const ForwardedParameter &Idle : Receiver.Facts->ForwardedParameters)
      if (Idle.Index == Next.Parameter)
        for (const PassedArgument &Further : Idle.ForwardedTo)
          Pending.emplace_back(Receiver.Unit, Further);
  }
}

void QueryCollector::askReceiversIn(unsigned Index) {
  if (!SearchedForReceivers.insert(Index).second)
    return;
  const LinkedFunction &Function = Code.function(Index);
  for (const FlowNode &Node : Function.Facts->Nodes)
    if (Node.Receiver)
      askReceiver(*Function.Unit, *Node.Receiver);
}

void QueryCollector::askAbout(const ProgramNode &Node) {
  if (!Node.Source)
    return;
  const UnitResult &Unit = *Code.function(Node.Function).Unit;
  if (Node.isCall())
    askDefinition(Unit, Node.Source->Operand);
  if (Node.Source->Receiver)
    askReceiver(Unit, *Node.Source->Receiver);
}

void QueryCollector::follow(const PathSummaries &Along,
                            llvm::ArrayRef<unsigned> Origins) {
  llvm::append_range(Walks[&Along], Origins);
}

std::vector<CrossTUQuery> QueryCollector::take() {
  for (const auto &[Along, Origins] : Walks)
    Along->walk(Origins, [&](unsigned Index, bool ToCallers) {
      const ProgramNode &Node = Code.node(Index);
      askAbout(Node);
      if (ToCallers && Node.Kind == Step::Return)
        askCallers(Node.Function);
    });
  return {Asked.begin(), Asked.end()};
}

void QueryCollector::descend(unsigned Function) {
  llvm::SmallVector<unsigned> Pending = {Function};
  while (!Pending.empty()) {
    unsigned Next = Pending.pop_back_val();
    if (Next == NoIndex || !Descended.insert(Next).second)
      continue;
    for (unsigned Index : Code.nodesOf(Next)) {
      askAbout(Code.node(Index));
      if (Code.node(Index).isCall())
        Pending.push_back(Code.node(Index).Operand);
    }
  }
}

void QueryCollector::descend(const UnitResult &Unit, unsigned Callee) {
  askDefinition(Unit, Callee);
  descend(Code.Linked.targetOf(Unit, Callee));
}

void QueryCollector::surround(llvm::ArrayRef<unsigned> Functions) {
  llvm::SmallVector<unsigned> Pending(Functions);
  while (!Pending.empty()) {
    unsigned Next = Pending.pop_back_val();
    if (!Ascended.insert(Next).second)
      continue;
    askCallers(Next);
    descend(Next);
    for (unsigned Call : Code.callsOf(Next))
      if (!Calls.isShadowed(Code.node(Call).Function))
        Pending.push_back(Code.node(Call).Function);
  }
}

} // namespace cutidy
