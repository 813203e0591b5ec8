#include "checks/solver/QueryCollector.h"

namespace cutidy {

Question callersOf(const Routine &Function) {
  return {Question::Callers, Function.Facts->Self,
          Function.Facts->IsSpelled && !Function.IsAddressTaken};
}

void Questions::askCallers(unsigned Index) {
  const Routine &Function = Code.routine(Index);
  if (Function.Facts && !Function.Facts->StartsThread &&
      (Function.Facts->IsShared || Function.IsAddressTaken))
    Asked.insert(callersOf(Function));
}

void Questions::askDefinition(const Symbol &Function) {
  Asked.insert({Question::Definition, Function});
}

void Questions::askDefinition(const UnitResult &Unit, unsigned Index) {
  const Callee &Called = Unit.Facts.Callees[Index];
  if (Called.Kind != CalleeKind::Local)
    Asked.insert({Question::Definition, Called.Target, Called.IsSpelled});
}

void Questions::askReceiver(const UnitResult &Unit, const Handoff &Given) {
  llvm::SmallVector<std::pair<const UnitResult *, Handoff>> Pending = {
      {&Unit, Given}};
  while (!Pending.empty()) {
    auto [From, Next] = Pending.pop_back_val();
    askDefinition(*From, Next.Callee);
    unsigned Target = Code.Linked.targetOf(*From, Next.Callee);
    if (Target == Nowhere || !Code.routine(Target).Facts ||
        !Receivers.insert({Target, Next.Parameter}).second)
      continue;
    const Routine &Receiver = Code.routine(Target);
    for (const IdleParameter &Idle : Receiver.Facts->IdleParameters)
      if (Idle.Index == Next.Parameter)
        for (const Handoff &Further : Idle.HandedTo)
          Pending.emplace_back(Receiver.Unit, Further);
  }
}

void Questions::askReceiversIn(unsigned Index) {
  const Routine &Function = Code.routine(Index);
  for (const FlowNode &Node : Function.Facts->Nodes)
    if (Node.Receiver)
      askReceiver(*Function.Unit, *Node.Receiver);
}

void Questions::askAbout(const ProgramNode &Node) {
  if (!Node.Source)
    return;
  const UnitResult &Unit = *Code.routine(Node.Routine).Unit;
  if (Node.isCall())
    askDefinition(Unit, Node.Source->Operand);
  if (Node.Source->Receiver)
    askReceiver(Unit, *Node.Source->Receiver);
}

void Questions::follow(const Paths &Along, llvm::ArrayRef<unsigned> Origins) {
  Along.walk(Origins, [&](unsigned Index, bool ToCallers) {
    const ProgramNode &Node = Code.node(Index);
    askAbout(Node);
    if (ToCallers && Node.Kind == Step::Return)
      askCallers(Node.Routine);
  });
}

void Questions::descend(unsigned Routine) {
  llvm::SmallVector<unsigned> Pending = {Routine};
  while (!Pending.empty()) {
    unsigned Next = Pending.pop_back_val();
    if (Next == Nowhere || !Descended.insert(Next).second)
      continue;
    for (unsigned Index : Code.nodesOf(Next)) {
      askAbout(Code.node(Index));
      if (Code.node(Index).isCall())
        Pending.push_back(Code.node(Index).Operand);
    }
  }
}

void Questions::descend(const UnitResult &Unit, unsigned Callee) {
  askDefinition(Unit, Callee);
  descend(Code.Linked.targetOf(Unit, Callee));
}

void Questions::surround(llvm::ArrayRef<unsigned> Routines) {
  llvm::SmallVector<unsigned> Pending(Routines);
  while (!Pending.empty()) {
    unsigned Next = Pending.pop_back_val();
    if (!Ascended.insert(Next).second)
      continue;
    askCallers(Next);
    descend(Next);
    for (unsigned Call : Code.callsOf(Next))
      if (!Outside.isShadowed(Code.node(Call).Routine))
        Pending.push_back(Code.node(Call).Routine);
  }
}

} // namespace cutidy
