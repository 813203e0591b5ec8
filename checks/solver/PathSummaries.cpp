#include "checks/solver/PathSummaries.h"
#include <deque>
#include <utility>

namespace cutidy {

/// The most segments that the notes of a finding show.
constexpr size_t MaxSegments = 4;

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

static PathOutcomes::Bit returnBitFor(bool InSecondState) {
  return InSecondState ? PathOutcomes::ReturnsInSecondState
                       : PathOutcomes::Returns;
}

/// Whether a callee with the outcomes \p Callee can return in the given state.
static bool canReturnIn(const PathOutcomes &Callee, bool InSecondState) {
  return Callee.has(returnBitFor(InSecondState)) ||
         (!InSecondState && Callee.has(PathOutcomes::ReturnsFailure));
}

PathSummaries::PathSummaries(const Program &Code, const CallGraph &Calls,
                             PathAutomaton Automaton)
    : Code(Code), Calls(Calls), Automaton(std::move(Automaton)),
      After(Code.nodes().size()), CallerSegments(Code.functionCount()) {
  computeOutcomes();
  findAcceptingCallers();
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
    PathOutcomes Rest = After[Index][true];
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
                        : returnBitFor(InSecondState),
                    Index);
  if (Node.isCall() && Node.Operand != NoIndex)
    return throughCall(Index, InSecondState);
  PathOutcomes Rest = After[Index][InSecondState];
  if (Node.Kind == Step::Synchronize && !InSecondState)
    for (Witness &Example : Rest.Witnesses)
      Example.Synchronize = Index;
  return Rest;
}

PathOutcomes PathSummaries::throughCall(unsigned Index,
                                        bool InSecondState) const {
  PathOutcomes Callee = ofCallTo(Code.node(Index).Operand, InSecondState);
  PathOutcomes All = Callee;
  All.Bits &= 1 << PathOutcomes::Accepted | 1 << PathOutcomes::EndedSafely |
              1 << PathOutcomes::Stopped;
  All.Witnesses[PathOutcomes::Accepted].ViaCall = Index;
  for (bool State : {false, true}) {
    if (!canReturnIn(Callee, State))
      continue;
    const Witness &Inside = Callee.Witnesses[returnBitFor(State)];
    PathOutcomes Rest = After[Index][State];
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

void PathSummaries::computeOutcomes() {
  // The worklist is popped from the back, so most nodes are visited after their
  // successors.
  auto Pending = llvm::to_vector(llvm::seq<unsigned>(Code.nodes().size()));
  llvm::BitVector IsPending(Pending.size(), true);
  auto Revisit = [&](unsigned Node) {
    if (!IsPending[Node]) {
      IsPending[Node] = true;
      Pending.push_back(Node);
    }
  };
  std::vector<std::array<uint8_t, 2>> PropagatedBits(Pending.size());
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    IsPending[Index] = false;
    const ProgramNode &Node = Code.node(Index);
    for (bool State : {false, true}) {
      PathOutcomes Current = outcomesAt(Index, State);
      if (std::exchange(PropagatedBits[Index][State], Current.Bits) ==
          Current.Bits)
        continue;
      for (unsigned Previous : Node.Previous)
        if (mergeInto(After[Previous][State], Current))
          Revisit(Previous);
      if (Index == Code.entryOf(Node.Function))
        llvm::for_each(Code.callsOf(Node.Function), Revisit);
    }
  }
}

std::optional<PathSegment>
PathSummaries::acceptedBeforeReturn(unsigned Node, bool InSecondState) const {
  const PathOutcomes &Outcomes = After[Node][InSecondState];
  if (Outcomes.has(PathOutcomes::Accepted))
    return PathSegment{Node, Outcomes.Witnesses[PathOutcomes::Accepted]};
  if (!Outcomes.Bits && Automaton.AcceptsUnfinished)
    return PathSegment{Node};
  return std::nullopt;
}

/// Returns the functions from which a path can return from caller to caller for
/// ever, around a cycle that no known code enters. The real caller of such a
/// cycle is unknown, so they are treated like outermost functions.
std::vector<unsigned> PathSummaries::functionsInEndlessCycles() const {
  std::vector<unsigned> OpenCallCounts(Code.functionCount()), Finite, Endless;
  auto CanReturnThrough = [&](unsigned Index) {
    const ProgramNode &Node = Code.node(Index);
    return Node.isCall() && Node.Operand != NoIndex &&
           Node.Operand != Node.Function &&
           Calls.isOnlyReachedByCycle(Node.Operand) &&
           Calls.isOnlyReachedByCycle(Node.Function) && after(Index).returns();
  };
  for (unsigned Function : llvm::seq(Code.functionCount())) {
    OpenCallCounts[Function] =
        llvm::count_if(Code.callsOf(Function), CanReturnThrough);
    if (!OpenCallCounts[Function] && Calls.isOnlyReachedByCycle(Function))
      Finite.push_back(Function);
  }
  // As in a topological sort, this removes each function whose chains of
  // callers all end. Those that remain lead into a cycle.
  for (size_t Next = 0; Next < Finite.size(); ++Next)
    for (unsigned Index : Code.nodesOf(Finite[Next]))
      if (CanReturnThrough(Index) &&
          --OpenCallCounts[Code.node(Index).Operand] == 0)
        Finite.push_back(Code.node(Index).Operand);
  for (auto [Function, Count] : llvm::enumerate(OpenCallCounts))
    if (Count)
      Endless.push_back(Function);
  return Endless;
}

void PathSummaries::findAcceptingCallers() {
  // The search is breadth first, so that the chain of callers shown is a
  // shortest one.
  std::deque<std::pair<unsigned, bool>> Pending;
  auto Accept = [&](unsigned Function, bool State, PathSegment Onward) {
    if (!CallerSegments[Function][State]) {
      CallerSegments[Function][State] = Onward;
      Pending.emplace_back(Function, State);
    }
  };
  for (unsigned Function : llvm::seq(Code.functionCount()))
    for (bool State : {false, true}) {
      // No known code can handle a path that leaves an outermost function. In
      // the second state the error is already erased, so the unknown caller of
      // a cycle cannot handle it either.
      if (Automaton.AcceptsUnfinished &&
          (Calls.isOutermost(Function) ||
           (State && Calls.isOnlyReachedByCycle(Function))))
        Accept(Function, State, {});
      for (unsigned Call : Code.callsOf(Function))
        if (!Calls.isShadowed(Code.node(Call).Function) && returnsTo(Call))
          if (std::optional<PathSegment> Onward =
                  acceptedBeforeReturn(Call, State))
            Accept(Function, State, *Onward);
    }
  if (Automaton.AcceptsUnfinished)
    for (unsigned Function : functionsInEndlessCycles())
      Accept(Function, false, {});

  // If a return from a function is accepted, so is a return from each callee
  // after which that function can return.
  for (; !Pending.empty(); Pending.pop_front()) {
    auto [Caller, ReturnState] = Pending.front();
    if (Calls.isShadowed(Caller))
      continue;
    for (unsigned Index : Code.nodesOf(Caller)) {
      const ProgramNode &Node = Code.node(Index);
      if (!Node.isCall() || Node.Operand == NoIndex || !returnsTo(Index))
        continue;
      for (bool State : {false, true})
        if (const PathOutcomes &Outcomes = After[Index][State];
            Outcomes.has(returnBitFor(ReturnState)))
          Accept(Node.Operand, State,
                 {Index, Outcomes.Witnesses[returnBitFor(ReturnState)],
                  ReturnState});
    }
  }
}

llvm::SmallVector<PathSegment>
PathSummaries::accepted(unsigned Origin, unsigned Function) const {
  if (std::optional<PathSegment> Only = acceptedBeforeReturn(Origin, false))
    return {*Only};
  llvm::SmallVector<PathSegment> Segments;
  for (bool State : {true, false})
    if (Segments.empty() && after(Origin).has(returnBitFor(State)) &&
        CallerSegments[Function][State])
      Segments.push_back(
          {Origin, after(Origin).Witnesses[returnBitFor(State)], State});
  while (!Segments.empty() && Segments.size() < MaxSegments &&
         Segments.back().ReturnState) {
    const PathSegment &Next =
        *CallerSegments[Function][*Segments.back().ReturnState];
    if (Next.Start == NoIndex)
      break;
    Segments.push_back(Next);
    Function = Code.node(Next.Start).Function;
  }
  return Segments;
}

void PathSummaries::walk(llvm::ArrayRef<unsigned> Origins,
                         llvm::function_ref<void(unsigned, bool)> Visit) const {
  struct WalkState {
    unsigned Node;
    bool InSecondState;
    bool ToCallers;
  };
  std::vector<WalkState> Pending;
  llvm::BitVector Visited(4 * Code.nodes().size());
  llvm::BitVector HasReturned(2 * Code.functionCount());
  auto Enter = [&](WalkState Item) {
    size_t Bit = 4 * size_t(Item.Node) + 2 * size_t(Item.InSecondState) +
                 size_t(Item.ToCallers);
    if (!Visited[Bit]) {
      Visited[Bit] = true;
      Pending.push_back(Item);
    }
  };
  auto EnterSuccessors = [&](WalkState Current) {
    for (unsigned Next : Code.node(Current.Node).Next)
      Enter({Next, Current.InSecondState, Current.ToCallers});
  };
  auto ReturnToCallers = [&](unsigned Function, bool InSecondState) {
    if (HasReturned[2 * Function + InSecondState])
      return;
    HasReturned[2 * Function + InSecondState] = true;
    for (unsigned Call : Code.callsOf(Function))
      if (returnsTo(Call))
        EnterSuccessors({Call, InSecondState, true});
  };

  for (unsigned Origin : Origins)
    EnterSuccessors({Origin, false, true});
  while (!Pending.empty()) {
    auto [Index, InSecondState, ToCallers] = Pending.back();
    Pending.pop_back();
    if (Code.node(Index).Kind == Step::Return &&
        outcomesAt(Index, InSecondState).has(PathOutcomes::ReturnsFailure))
      ToCallers = false;
    Visit(Index, ToCallers);
    const ProgramNode &Node = Code.node(Index);
    Transition Action = Automaton.TransitionAt(Node, InSecondState);
    if (Action != Transition::Continue &&
        Action != Transition::EnterSecondState)
      continue;
    if (Node.Kind == Step::Return) {
      if (ToCallers)
        ReturnToCallers(Node.Function, InSecondState);
    } else if (Node.isCall() && Node.Operand != NoIndex) {
      Enter({Code.entryOf(Node.Operand), InSecondState, false});
      for (bool State : {false, true})
        if (canReturnIn(ofCallTo(Node.Operand, InSecondState), State))
          EnterSuccessors({Index, State, ToCallers});
    } else {
      EnterSuccessors({Index,
                       InSecondState || Action == Transition::EnterSecondState,
                       ToCallers});
    }
  }
}

} // namespace cutidy
