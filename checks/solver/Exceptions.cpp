#include "checks/solver/Exceptions.h"
#include "checks/solver/Automata.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace cutidy {

/// No check is longer. The limit keeps the time linear where many calls share
/// their handling.
constexpr size_t MaxHandlingSteps = 64;

Exceptions::Exceptions(const Program &Code, const CallGraph &Calls,
                       const PathSummaries &Terminations,
                       const PathSummaries &Ends)
    : Code(Code), Terminations(Terminations), Ends(Ends),
      Terminating(Code.functionCount()),
      TerminatingCalls(Code.functionCount(), NoIndex) {
  for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
    if (Node.Kind == Step::Catch)
      Handlers[{Node.Function, Node.Operand}].push_back(Index);
  findTerminating(Calls);
}

bool Exceptions::isOnSuccess(unsigned Index) const {
  const FunctionFacts *Function =
      Code.function(Code.node(Index).Function).Facts;
  if (Function && !OnSuccess.contains(&Function->Nodes.front())) {
    std::vector<unsigned> Pending = Function->Handlers;
    Pending.push_back(0);
    while (!Pending.empty()) {
      const FlowNode &Node = Function->Nodes[Pending.back()];
      Pending.pop_back();
      if (!Node.isGpuFailure() && Node.Kind != Step::CallFails &&
          OnSuccess.insert(&Node).second)
        llvm::append_range(Pending, Node.Next);
    }
  }
  return OnSuccess.contains(Code.node(Index).Source);
}

void Exceptions::findTerminating(const CallGraph &Calls) {
  // The search is breadth first, so that the chain of calls is a shortest one.
  std::deque<unsigned> Reached;
  auto Add = [&](unsigned Function, const UnitResult *Unit, unsigned Call) {
    if (Function == NoIndex || Terminating[Function] ||
        Code.function(Function).Unit != Unit)
      return;
    Terminating[Function] = true;
    TerminatingCalls[Function] = Call;
    Reached.push_back(Function);
  };
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions()))
    if (Function.Facts && Function.Facts->IsNoexcept &&
        !(Function.Facts->IsPattern && Calls.isShadowed(Index)))
      Add(Index, Function.Unit, NoIndex);
  // A smart pointer calls its deleter from a destructor.
  for (const UnitResult *Unit : Code.Linked.units())
    for (const RegisteredFunction &Registered : Unit->Facts.Callbacks)
      if (Registered.Constraints & Teardown)
        Add(Code.Linked.targetOf(*Unit, Registered.Callee), Unit, NoIndex);
  for (; !Reached.empty(); Reached.pop_front())
    for (unsigned Index : Code.nodesOf(Reached.front()))
      if (Code.node(Index).isCall() && !isInTry(Index))
        Add(Code.node(Index).Operand, Code.unitOf(Index), Index);
}

llvm::ArrayRef<unsigned> Exceptions::handlersOf(unsigned Node) const {
  auto Found =
      Handlers.find({Code.node(Node).Function, Code.node(Node).Source->Try});
  return Found == Handlers.end() ? llvm::ArrayRef<unsigned>() : Found->second;
}

bool Exceptions::clears(const ProgramNode &Node) const {
  return mayClearError(Node) ||
         (Node.isCall() && Node.Operand != NoIndex &&
          Ends.ofCallTo(Node.Operand).has(PathOutcomes::Accepted));
}

llvm::SmallVector<unsigned> Exceptions::handlingAfter(unsigned Start,
                                                      Search Wanted) const {
  llvm::SmallSetVector<unsigned, 8> Reached;
  Reached.insert(Start);
  for (size_t I = 0; I < std::min(Reached.size(), MaxHandlingSteps); ++I) {
    const ProgramNode &Node = Code.node(Reached[I]);
    // What follows another GPU call is that call's handling.
    if ((Wanted == Search::Uncleared && clears(Node)) ||
        (I > 0 && Node.Kind == Step::CallFails) || Node.Kind == Step::GpuCall ||
        Node.Kind == Step::Synchronize)
      continue;
    for (unsigned Next : Node.Next)
      if (!isOnSuccess(Next))
        Reached.insert(Next);
  }
  return llvm::to_vector(llvm::drop_begin(Reached));
}

bool Exceptions::rejoinsAfter(unsigned Start) const {
  llvm::SmallVector<unsigned> Handling = handlingAfter(Start);
  Handling.push_back(Start);
  return llvm::any_of(Handling, [&](unsigned Index) {
    const ProgramNode &Node = Code.node(Index);
    return Node.Kind == Step::GpuCall ||
           (Node.Kind == Step::Return && !Node.returns(ReturnKind::Unusual)) ||
           llvm::any_of(Node.Next,
                        [&](unsigned Next) { return isOnSuccess(Next); });
  });
}

unsigned Exceptions::throwAfter(unsigned Start, Search Wanted) {
  for (unsigned Node : handlingAfter(Start, Wanted))
    if (throwsAt(Node, Wanted))
      return Node;
  return NoIndex;
}

bool Exceptions::throwsAt(unsigned Index, Search Wanted) {
  const ProgramNode &Node = Code.node(Index);
  if (Node.Kind == Step::Stop)
    return StopKind(Node.Operand) == StopKind::Throws;
  if (!Node.isCall())
    return false;
  if (Node.Operand == NoIndex)
    return Wanted == Search::Possible;
  // Any other callee, such as a logger, throws for reasons of its own.
  return (Node.Kind == Step::CallWithStatus || Wanted == Search::Possible ||
          !Terminations.ofCallTo(Node.Operand).returns()) &&
         throwsOnFailure(Node.Operand, Wanted);
}

/// Whether \p Function throws if it is called to deal with a failure.
bool Exceptions::throwsOnFailure(unsigned Function, Search Wanted) {
  const FunctionFacts *Facts = Code.function(Function).Facts;
  // The first answer ends the recursion if the function calls itself.
  auto [Entry, IsNew] = Throwing.try_emplace({Function, Wanted}, false);
  if (!IsNew || !Facts || Facts->IsNoexcept)
    return Entry->second;
  bool NeverReturns = !Terminations.ofCallTo(Function).returns();
  llvm::SmallSetVector<unsigned, 8> Reached;
  Reached.insert(Code.entryOf(Function));
  for (size_t I = 0; I < Reached.size(); ++I) {
    const ProgramNode &Node = Code.node(Reached[I]);
    bool IsHandling = NeverReturns || Node.Kind == Step::CallWithStatus ||
                      !isOnSuccess(Reached[I]);
    if (IsHandling && !isInTry(Reached[I]) && throwsAt(Reached[I], Wanted))
      return Entry->second = true;
    if (Wanted != Search::Uncleared || !clears(Node))
      Reached.insert_range(Node.Next);
  }
  return false;
}

} // namespace cutidy
