#include "checks/solver/PathSummaries.h"
#include <map>
#include <utility>

namespace cutidy {

static PathOutcomes endingIn(PathOutcomes::Bit Outcome, unsigned Node) {
  PathOutcomes Outcomes{uint8_t(1 << Outcome)};
  if (Outcome < Outcomes.Witnesses.size())
    Outcomes.Witnesses[Outcome].Last = Node;
  return Outcomes;
}

/// Adds the outcomes that \p To lacks, with their examples. Returns whether
/// there were any.
static bool mergeInto(PathOutcomes &To, const PathOutcomes &From) {
  uint8_t NewBits = From.Bits & ~To.Bits;
  for (size_t Bit = 0; Bit < To.Witnesses.size(); ++Bit)
    if (NewBits >> Bit & 1)
      To.Witnesses[Bit] = From.Witnesses[Bit];
  To.Bits |= NewBits;
  return NewBits != 0;
}

/// Whether a callee with the outcomes \p Callee can return in the given state.
static bool canReturnIn(const PathOutcomes &Callee, bool InSecondState) {
  return Callee.has(PathOutcomes::returnBitFor(InSecondState)) ||
         (!InSecondState && Callee.has(PathOutcomes::ReturnsFailure));
}

const PathOutcomes &PathSummaries::after(unsigned Node,
                                         bool InSecondState) const {
  unsigned Function = Code.node(Node).Function;
  return summaryOf(Function)
      .After[Node - Code.entryOf(Function)][InSecondState];
}

PathSummaries::Summary &PathSummaries::summaryOf(unsigned Function) const {
  if (Summaries[Function])
    return *Summaries[Function];
  std::vector<unsigned> Added;
  auto Add = [&](unsigned Index) {
    if (Summaries[Index])
      return;
    Summaries[Index] = std::make_unique<Summary>();
    Summaries[Index]->After.resize(Code.nodesOf(Index).size());
    Added.push_back(Index);
  };
  Add(Function);
  // The list grows during the walk.
  for (size_t Next = 0; Next < Added.size();)
    llvm::for_each(Calls.calleesOf(Added[Next++]), Add);

  std::ranges::sort(Added, {}, [&](unsigned Index) {
    return std::pair(Calls.rankOf(Index), Index);
  });
  for (llvm::ArrayRef<unsigned> Rest = Added; !Rest.empty();) {
    llvm::ArrayRef<unsigned> Cycle = Rest.take_while([&](unsigned Index) {
      return Calls.rankOf(Index) == Calls.rankOf(Rest.front());
    });
    computeOutcomes(Cycle);
    Rest = Rest.drop_front(Cycle.size());
  }
  return *Summaries[Function];
}

PathOutcomes PathSummaries::outcomesAt(unsigned Index,
                                       bool InSecondState) const {
  const ProgramNode &Node = Code.node(Index);
  switch (Automaton.TransitionAt(Node, InSecondState)) {
  case Transition::Accept:
    return endingIn(PathOutcomes::Accepted, Index);
  case Transition::EndSafely:
    return endingIn(PathOutcomes::EndedSafely, Index);
  case Transition::Stop:
    return endingIn(PathOutcomes::Stopped, Index);
  case Transition::Ignore:
    return {};
  case Transition::EnterSecondState: {
    PathOutcomes Rest = after(Index, true);
    for (Witness &Example : Rest.Witnesses)
      Example = {.Last = Example.Last, .StateChange = Index};
    return Rest;
  }
  case Transition::Continue:
    break;
  }
  if (Node.Kind == Step::Return)
    return endingIn(Automaton.EndsAtFailureReturn &&
                            Node.returns(*Automaton.EndsAtFailureReturn) &&
                            !InSecondState
                        ? PathOutcomes::ReturnsFailure
                        : PathOutcomes::returnBitFor(InSecondState),
                    Index);
  if (Node.isCall() && Node.Operand != NoIndex)
    return throughCall(Index, InSecondState);
  PathOutcomes Rest = after(Index, InSecondState);
  if (Node.Kind == Step::Synchronize && !InSecondState)
    for (Witness &Example : Rest.Witnesses)
      Example.Synchronize = Index;
  return Rest;
}

PathOutcomes PathSummaries::ofCallee(const ProgramNode &Call,
                                     bool InSecondState) const {
  PathOutcomes Callee = ofCallTo(Call.Operand, InSecondState);
  const UnitResult *Unit = Code.function(Call.Operand).Unit;
  if (Automaton.TrustsHostCallbacks && Unit && !Unit->Role.HasGpuCode &&
      Code.function(Call.Function).IsIndirect &&
      (Callee.returns() || Callee.has(PathOutcomes::Accepted)))
    return endingIn(PathOutcomes::returnBitFor(InSecondState), NoIndex);
  return Callee;
}

bool PathSummaries::dependsOnHostCallbacks(const ProgramNode &Call) const {
  return !Automaton.TrustsHostCallbacks || Call.Operand == NoIndex ||
         !Code.function(Call.Operand).IsIndirect ||
         Code.function(Call.Operand).Targets.empty() ||
         !ofCallTo(Call.Operand).has(PathOutcomes::Returns);
}

PathOutcomes PathSummaries::throughCall(unsigned Index,
                                        bool InSecondState) const {
  PathOutcomes Callee = ofCallee(Code.node(Index), InSecondState);
  PathOutcomes All = Callee;
  All.Bits &= 1 << PathOutcomes::Accepted | 1 << PathOutcomes::EndedSafely |
              1 << PathOutcomes::Stopped;
  All.Witnesses[PathOutcomes::Accepted].ViaCall = Index;
  for (bool State : {false, true}) {
    if (!canReturnIn(Callee, State))
      continue;
    const Witness &Inside = Callee.Witnesses[PathOutcomes::returnBitFor(State)];
    PathOutcomes Rest = after(Index, State);
    for (Witness &Example : Rest.Witnesses) {
      if (State != InSecondState)
        Example = {.Last = Example.Last,
                   .StateChange = Inside.StateChange,
                   .ViaCall = Index};
      if (Inside.Synchronize != NoIndex)
        Example.Synchronize = Inside.Synchronize;
    }
    mergeInto(All, Rest);
  }
  return All;
}

/// \p Cycle is one function, or several that call each other. All their other
/// callees have their summaries.
void PathSummaries::computeOutcomes(llvm::ArrayRef<unsigned> Cycle) const {
  struct Progress {
    bool IsPending = true;
    std::array<uint8_t, 2> PropagatedBits = {};
  };
  llvm::DenseMap<unsigned, Progress> Nodes;
  // The worklist is popped from the back, so most nodes are visited after their
  // successors.
  llvm::SmallVector<unsigned> Pending;
  for (unsigned Function : Cycle)
    llvm::append_range(Pending, Code.nodesOf(Function));
  Nodes.reserve(Pending.size());
  for (unsigned Index : Pending)
    Nodes.try_emplace(Index);
  auto Revisit = [&](unsigned Index) {
    if (auto Found = Nodes.find(Index);
        Found != Nodes.end() && !std::exchange(Found->second.IsPending, true))
      Pending.push_back(Index);
  };
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    Progress &Own = Nodes[Index];
    Own.IsPending = false;
    const ProgramNode &Node = Code.node(Index);
    unsigned Entry = Code.entryOf(Node.Function);
    auto &After = Summaries[Node.Function]->After;
    for (bool State : {false, true}) {
      PathOutcomes Current = outcomesAt(Index, State);
      if (std::exchange(Own.PropagatedBits[State], Current.Bits) ==
          Current.Bits)
        continue;
      for (unsigned Previous : Node.Previous)
        if (mergeInto(After[Previous - Entry][State], Current))
          Revisit(Previous);
      if (Index == Entry)
        llvm::for_each(Code.callsOf(Node.Function), Revisit);
    }
  }
}

void PathSummaries::walk(llvm::ArrayRef<PathOrigin> Origins,
                         llvm::function_ref<void(unsigned, bool)> Visit) const {
  struct WalkState {
    unsigned Node;
    bool InSecondState;
    unsigned MaxReturns;
  };
  // The paths that may go furthest are walked first, so no other need come to
  // the same node again.
  std::map<unsigned, std::vector<WalkState>, std::greater<>> Pending;
  llvm::BitVector Visited(2 * Code.nodes().size());
  llvm::BitVector HasReturned(2 * Code.functionCount());
  auto EnterSuccessors = [&](WalkState Current) {
    for (unsigned Next : Code.node(Current.Node).Next)
      Pending[Current.MaxReturns].push_back(
          {Next, Current.InSecondState, Current.MaxReturns});
  };
  auto IsFirstTime = [](llvm::BitVector &Seen, unsigned Index, bool State) {
    bool IsFirst = !Seen[2 * Index + State];
    Seen.set(2 * Index + State);
    return IsFirst;
  };

  for (auto [Node, MaxReturns] : Origins)
    EnterSuccessors({Node, false, MaxReturns});
  while (!Pending.empty()) {
    std::vector<WalkState> &Furthest = Pending.begin()->second;
    if (Furthest.empty()) {
      Pending.erase(Pending.begin());
      continue;
    }
    auto [Index, InSecondState, MaxReturns] = Furthest.back();
    Furthest.pop_back();
    if (!IsFirstTime(Visited, Index, InSecondState))
      continue;
    const ProgramNode &Node = Code.node(Index);
    if (Node.Kind == Step::Return &&
        outcomesAt(Index, InSecondState).has(PathOutcomes::ReturnsFailure))
      MaxReturns = 0;
    Visit(Index, MaxReturns != 0);
    Transition Action = Automaton.TransitionAt(Node, InSecondState);
    if (Action == Transition::EnterSecondState)
      EnterSuccessors({Index, true, MaxReturns});
    if (Action != Transition::Continue)
      continue;
    if (Node.Kind == Step::Return) {
      if (MaxReturns && IsFirstTime(HasReturned, Node.Function, InSecondState))
        for (unsigned Call : Code.callsOf(Node.Function))
          if (returnsTo(Call))
            EnterSuccessors(
                {Call, InSecondState, MaxReturns - (MaxReturns != AnyReturns)});
    } else if (Node.isCall() && Node.Operand != NoIndex) {
      Pending[0].push_back({Code.entryOf(Node.Operand), InSecondState, 0});
      for (bool State : {false, true})
        if (canReturnIn(ofCallee(Node, InSecondState), State))
          EnterSuccessors({Index, State, MaxReturns});
    } else {
      EnterSuccessors({Index, InSecondState, MaxReturns});
    }
  }
}

} // namespace cutidy
