#include "checks/solver/PathSummaries.h"
#include <deque>

namespace cutidy {

/// How many callers a finding shows.
constexpr size_t MaxSegments = 4;

static PathOutcomes endingIn(PathOutcomes::Bit How, unsigned Node) {
  PathOutcomes One{uint8_t(1 << How)};
  if (How < One.Witnesses.size())
    One.Witnesses[How].Last = Node;
  return One;
}

static bool mergeInto(PathOutcomes &To, const PathOutcomes &From) {
  uint8_t New = From.Bits & ~To.Bits;
  for (size_t Bit = 0; Bit < To.Witnesses.size(); ++Bit)
    if (New >> Bit & 1)
      To.Witnesses[Bit] = From.Witnesses[Bit];
  To.Bits |= New;
  return New != 0;
}

static PathOutcomes::Bit returnIn(bool HasTurned) {
  return HasTurned ? PathOutcomes::ReturnsTurned : PathOutcomes::Returns;
}

/// Whether a call that ends as \p Callee does can come back in that state.
static bool comesBack(const PathOutcomes &Callee, bool HasTurned) {
  return Callee.has(returnIn(HasTurned)) ||
         (!HasTurned && Callee.has(PathOutcomes::ReturnsResult));
}

PathSummaries::PathSummaries(const Program &Code, const CallGraph &Calls,
                             PathAutomaton Automaton)
    : Code(Code), Calls(Calls), Automaton(std::move(Automaton)),
      After(Code.nodes().size()), CallerSegments(Code.functionCount()) {
  computeOutcomes();
  findAcceptingCallers();
}

PathOutcomes PathSummaries::from(unsigned Index, bool HasTurned) const {
  const ProgramNode &Node = Code.node(Index);
  switch (Automaton.TransitionAt(Node, HasTurned)) {
  case Transition::Accept:
    return endingIn(PathOutcomes::Accepted, Index);
  case Transition::Settle:
    return endingIn(PathOutcomes::Settled, Index);
  case Transition::Stop:
    return endingIn(PathOutcomes::Stopped, Index);
  case Transition::Ignore:
    return {};
  case Transition::Turn: {
    PathOutcomes Rest = After[Index][true];
    for (Witness &Seen : Rest.Witnesses)
      Seen = {.Last = Seen.Last, .Turn = Index};
    return Rest;
  }
  case Transition::Pass:
    break;
  }
  if (Node.Kind == Step::Return)
    return endingIn(Automaton.HeedsResults && Node.Operand && !HasTurned
                        ? PathOutcomes::ReturnsResult
                        : returnIn(HasTurned),
                    Index);
  if (Node.isCall() && Node.Operand != NoIndex)
    return throughCall(Index, HasTurned);
  PathOutcomes Rest = After[Index][HasTurned];
  if (Node.Kind == Step::Synchronize && !HasTurned)
    for (Witness &Seen : Rest.Witnesses)
      Seen.Synchronize = Index;
  return Rest;
}

PathOutcomes PathSummaries::throughCall(unsigned Index, bool HasTurned) const {
  PathOutcomes Callee = ofCallTo(Code.node(Index).Operand, HasTurned);
  PathOutcomes All = Callee;
  All.Bits &= 1 << PathOutcomes::Accepted | 1 << PathOutcomes::Settled |
              1 << PathOutcomes::Stopped;
  All.Witnesses[PathOutcomes::Accepted].Through = Index;
  for (bool State : {false, true}) {
    if (!comesBack(Callee, State))
      continue;
    const Witness &Inside = Callee.Witnesses[returnIn(State)];
    PathOutcomes Rest = After[Index][State];
    for (Witness &Seen : Rest.Witnesses) {
      if (State != HasTurned)
        Seen = {.Last = Seen.Last, .Turn = Inside.Turn, .Through = Index};
      if (Inside.Synchronize != NoIndex)
        Seen.Synchronize = Inside.Synchronize;
    }
    mergeInto(All, Rest);
  }
  return All;
}

void PathSummaries::computeOutcomes() {
  // Taken from the back, most nodes come after their successors.
  auto Pending = llvm::to_vector(llvm::seq<unsigned>(Code.nodes().size()));
  llvm::BitVector IsPending(Pending.size(), true);
  auto Revisit = [&](unsigned Node) {
    if (!IsPending[Node]) {
      IsPending[Node] = true;
      Pending.push_back(Node);
    }
  };
  std::vector<std::array<uint8_t, 2>> Known(Pending.size());
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    IsPending[Index] = false;
    const ProgramNode &Node = Code.node(Index);
    for (bool State : {false, true}) {
      PathOutcomes Now = from(Index, State);
      if (std::exchange(Known[Index][State], Now.Bits) == Now.Bits)
        continue;
      for (unsigned Previous : Node.Previous)
        if (mergeInto(After[Previous][State], Now))
          Revisit(Previous);
      if (Index == Code.entryOf(Node.Function))
        llvm::for_each(Code.callsOf(Node.Function), Revisit);
    }
  }
}

std::optional<PathSegment> PathSummaries::acceptedHere(unsigned Node,
                                                       bool HasTurned) const {
  const PathOutcomes &Ends = After[Node][HasTurned];
  if (Ends.has(PathOutcomes::Accepted))
    return PathSegment{Node, Ends.Witnesses[PathOutcomes::Accepted]};
  if (!Ends.Bits && Automaton.AcceptsUnsettled)
    return PathSegment{Node};
  return std::nullopt;
}

/// The routines from which a path can return to a caller for ever. Whatever
/// calls such a cycle is out of sight.
std::vector<unsigned> PathSummaries::functionsInEndlessCycles() const {
  std::vector<unsigned> Ways(Code.functionCount()), Closed, Endless;
  auto LeadsOut = [&](unsigned Index) {
    const ProgramNode &Node = Code.node(Index);
    return Node.isCall() && Node.Operand != NoIndex &&
           Node.Operand != Node.Function &&
           Calls.isOnlyReachedByCycle(Node.Operand) &&
           Calls.isOnlyReachedByCycle(Node.Function) && after(Index).returns();
  };
  for (unsigned Function : llvm::seq(Code.functionCount())) {
    Ways[Function] = llvm::count_if(Code.callsOf(Function), LeadsOut);
    if (!Ways[Function] && Calls.isOnlyReachedByCycle(Function))
      Closed.push_back(Function);
  }
  for (size_t Next = 0; Next < Closed.size(); ++Next)
    for (unsigned Index : Code.nodesOf(Closed[Next]))
      if (LeadsOut(Index) && --Ways[Code.node(Index).Operand] == 0)
        Closed.push_back(Code.node(Index).Operand);
  for (auto [Function, Count] : llvm::enumerate(Ways))
    if (Count)
      Endless.push_back(Function);
  return Endless;
}

void PathSummaries::findAcceptingCallers() {
  // Breadth first, so that the chain of callers shown is a shortest one.
  std::deque<std::pair<unsigned, bool>> Pending;
  auto Accept = [&](unsigned Function, bool State, PathSegment Onward) {
    if (!CallerSegments[Function][State]) {
      CallerSegments[Function][State] = Onward;
      Pending.emplace_back(Function, State);
    }
  };
  for (unsigned Function : llvm::seq(Code.functionCount()))
    for (bool State : {false, true}) {
      // Once a path has turned, no caller that is out of sight can help it.
      if (Automaton.AcceptsUnsettled &&
          (Calls.isOutermost(Function) ||
           (State && Calls.isOnlyReachedByCycle(Function))))
        Accept(Function, State, {});
      for (unsigned Call : Code.callsOf(Function))
        if (!Calls.isShadowed(Code.node(Call).Function))
          if (std::optional<PathSegment> Onward = acceptedHere(Call, State))
            Accept(Function, State, *Onward);
    }
  if (Automaton.AcceptsUnsettled)
    for (unsigned Function : functionsInEndlessCycles())
      Accept(Function, false, {});

  for (; !Pending.empty(); Pending.pop_front()) {
    auto [Caller, Leaving] = Pending.front();
    if (Calls.isShadowed(Caller))
      continue;
    for (unsigned Index : Code.nodesOf(Caller)) {
      const ProgramNode &Node = Code.node(Index);
      if (!Node.isCall() || Node.Operand == NoIndex)
        continue;
      for (bool State : {false, true})
        if (const PathOutcomes &Ends = After[Index][State];
            Ends.has(returnIn(Leaving)))
          Accept(Node.Operand, State,
                 {Index, Ends.Witnesses[returnIn(Leaving)], Leaving});
    }
  }
}

llvm::SmallVector<PathSegment>
PathSummaries::accepted(unsigned Origin, unsigned Function) const {
  if (std::optional<PathSegment> Only = acceptedHere(Origin, false))
    return {*Only};
  llvm::SmallVector<PathSegment> Segments;
  for (bool State : {true, false})
    if (Segments.empty() && after(Origin).has(returnIn(State)) &&
        CallerSegments[Function][State])
      Segments.push_back(
          {Origin, after(Origin).Witnesses[returnIn(State)], State});
  while (!Segments.empty() && Segments.size() < MaxSegments &&
         Segments.back().ReturnsTurned) {
    const PathSegment &Next =
        *CallerSegments[Function][*Segments.back().ReturnsTurned];
    if (Next.Start == NoIndex)
      break;
    Segments.push_back(Next);
    Function = Code.node(Next.Start).Function;
  }
  return Segments;
}

void PathSummaries::walk(llvm::ArrayRef<unsigned> Origins,
                         llvm::function_ref<void(unsigned, bool)> Visit) const {
  struct Place {
    unsigned Node;
    bool HasTurned;
    bool ToCallers;
  };
  std::vector<Place> Pending;
  llvm::BitVector Seen(4 * Code.nodes().size());
  llvm::BitVector Left(2 * Code.functionCount());
  auto Enter = [&](Place Next) {
    size_t Bit = 4 * size_t(Next.Node) + 2 * size_t(Next.HasTurned) +
                 size_t(Next.ToCallers);
    if (!Seen[Bit]) {
      Seen[Bit] = true;
      Pending.push_back(Next);
    }
  };
  auto GoOn = [&](Place Past) {
    for (unsigned Next : Code.node(Past.Node).Next)
      Enter({Next, Past.HasTurned, Past.ToCallers});
  };
  auto Leave = [&](unsigned Function, bool HasTurned) {
    if (Left[2 * Function + HasTurned])
      return;
    Left[2 * Function + HasTurned] = true;
    for (unsigned Call : Code.callsOf(Function))
      GoOn({Call, HasTurned, true});
  };

  for (unsigned Origin : Origins)
    GoOn({Origin, false, true});
  while (!Pending.empty()) {
    auto [Index, HasTurned, ToCallers] = Pending.back();
    Pending.pop_back();
    Visit(Index, ToCallers);
    const ProgramNode &Node = Code.node(Index);
    Transition Next = Automaton.TransitionAt(Node, HasTurned);
    if (Next != Transition::Pass && Next != Transition::Turn)
      continue;
    if (Node.Kind == Step::Return) {
      if (ToCallers && from(Index, HasTurned).has(returnIn(HasTurned)))
        Leave(Node.Function, HasTurned);
    } else if (Node.isCall() && Node.Operand != NoIndex) {
      Enter({Code.entryOf(Node.Operand), HasTurned, false});
      for (bool State : {false, true})
        if (comesBack(ofCallTo(Node.Operand, HasTurned), State))
          GoOn({Index, State, ToCallers});
    } else {
      GoOn({Index, HasTurned || Next == Transition::Turn, ToCallers});
    }
  }
}

} // namespace cutidy
