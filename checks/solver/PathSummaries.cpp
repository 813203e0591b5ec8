#include "checks/solver/PathSummaries.h"
#include <deque>

namespace cutidy {

/// How many callers a finding shows.
constexpr size_t MaxLegs = 4;

static Endings endingIn(Endings::Bit How, unsigned Node) {
  Endings One{uint8_t(1 << How)};
  if (How < One.Trails.size())
    One.Trails[How].Last = Node;
  return One;
}

static bool mergeInto(Endings &To, const Endings &From) {
  uint8_t New = From.Bits & ~To.Bits;
  for (size_t Bit = 0; Bit < To.Trails.size(); ++Bit)
    if (New >> Bit & 1)
      To.Trails[Bit] = From.Trails[Bit];
  To.Bits |= New;
  return New != 0;
}

static Endings::Bit returnIn(bool HasTurned) {
  return HasTurned ? Endings::ReturnsTurned : Endings::Returns;
}

/// Whether a call that ends as \p Callee does can come back in that state.
static bool comesBack(const Endings &Callee, bool HasTurned) {
  return Callee.has(returnIn(HasTurned)) ||
         (!HasTurned && Callee.has(Endings::ReturnsResult));
}

Paths::Paths(const Program &Code, const Callers &Outside, Rule Question)
    : Code(Code), Outside(Outside), Question(std::move(Question)),
      After(Code.nodes().size()), Beyond(Code.routineCount()) {
  findEndings();
  findAcceptingCallers();
}

Endings Paths::from(unsigned Index, bool HasTurned) const {
  const ProgramNode &Node = Code.node(Index);
  switch (Question.MoveAt(Node, HasTurned)) {
  case Move::Accept:
    return endingIn(Endings::Accepted, Index);
  case Move::Settle:
    return endingIn(Endings::Settled, Index);
  case Move::Stop:
    return endingIn(Endings::Stopped, Index);
  case Move::Ignore:
    return {};
  case Move::Turn: {
    Endings Rest = After[Index][true];
    for (Trail &Seen : Rest.Trails)
      Seen = {.Last = Seen.Last, .Turn = Index};
    return Rest;
  }
  case Move::Pass:
    break;
  }
  if (Node.Kind == Step::Return)
    return endingIn(Question.HeedsResults && Node.Operand && !HasTurned
                        ? Endings::ReturnsResult
                        : returnIn(HasTurned),
                    Index);
  if (Node.isCall() && Node.Operand != Nowhere)
    return throughCall(Index, HasTurned);
  Endings Rest = After[Index][HasTurned];
  if (Node.Kind == Step::Synchronize && !HasTurned)
    for (Trail &Seen : Rest.Trails)
      Seen.Synchronize = Index;
  return Rest;
}

Endings Paths::throughCall(unsigned Index, bool HasTurned) const {
  Endings Callee = ofCallTo(Code.node(Index).Operand, HasTurned);
  Endings All = Callee;
  All.Bits &=
      1 << Endings::Accepted | 1 << Endings::Settled | 1 << Endings::Stopped;
  All.Trails[Endings::Accepted].Through = Index;
  for (bool State : {false, true}) {
    if (!comesBack(Callee, State))
      continue;
    const Trail &Inside = Callee.Trails[returnIn(State)];
    Endings Rest = After[Index][State];
    for (Trail &Seen : Rest.Trails) {
      if (State != HasTurned)
        Seen = {.Last = Seen.Last, .Turn = Inside.Turn, .Through = Index};
      if (Inside.Synchronize != Nowhere)
        Seen.Synchronize = Inside.Synchronize;
    }
    mergeInto(All, Rest);
  }
  return All;
}

void Paths::findEndings() {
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
      Endings Now = from(Index, State);
      if (std::exchange(Known[Index][State], Now.Bits) == Now.Bits)
        continue;
      for (unsigned Previous : Node.Previous)
        if (mergeInto(After[Previous][State], Now))
          Revisit(Previous);
      if (Index == Code.entryOf(Node.Routine))
        llvm::for_each(Code.callsOf(Node.Routine), Revisit);
    }
  }
}

std::optional<Leg> Paths::acceptedHere(unsigned Node, bool HasTurned) const {
  const Endings &Ends = After[Node][HasTurned];
  if (Ends.has(Endings::Accepted))
    return Leg{Node, Ends.Trails[Endings::Accepted]};
  if (!Ends.Bits && Question.AcceptsUnsettled)
    return Leg{Node};
  return std::nullopt;
}

/// The routines from which a path can return to a caller for ever. Whatever
/// calls such a cycle is out of sight.
std::vector<unsigned> Paths::routinesInEndlessCycles() const {
  std::vector<unsigned> Ways(Code.routineCount()), Closed, Endless;
  auto LeadsOut = [&](unsigned Index) {
    const ProgramNode &Node = Code.node(Index);
    return Node.isCall() && Node.Operand != Nowhere &&
           Node.Operand != Node.Routine && Outside.isAdrift(Node.Operand) &&
           Outside.isAdrift(Node.Routine) && after(Index).returns();
  };
  for (unsigned Routine : llvm::seq(Code.routineCount())) {
    Ways[Routine] = llvm::count_if(Code.callsOf(Routine), LeadsOut);
    if (!Ways[Routine] && Outside.isAdrift(Routine))
      Closed.push_back(Routine);
  }
  for (size_t Next = 0; Next < Closed.size(); ++Next)
    for (unsigned Index : Code.nodesOf(Closed[Next]))
      if (LeadsOut(Index) && --Ways[Code.node(Index).Operand] == 0)
        Closed.push_back(Code.node(Index).Operand);
  for (auto [Routine, Count] : llvm::enumerate(Ways))
    if (Count)
      Endless.push_back(Routine);
  return Endless;
}

void Paths::findAcceptingCallers() {
  // Breadth first, so that the chain of callers shown is a shortest one.
  std::deque<std::pair<unsigned, bool>> Pending;
  auto Accept = [&](unsigned Routine, bool State, Leg Onward) {
    if (!Beyond[Routine][State]) {
      Beyond[Routine][State] = Onward;
      Pending.emplace_back(Routine, State);
    }
  };
  for (unsigned Routine : llvm::seq(Code.routineCount()))
    for (bool State : {false, true}) {
      // Once a path has turned, no caller that is out of sight can help it.
      if (Question.AcceptsUnsettled && (Outside.isOutermost(Routine) ||
                                        (State && Outside.isAdrift(Routine))))
        Accept(Routine, State, {});
      for (unsigned Call : Code.callsOf(Routine))
        if (!Outside.isShadowed(Code.node(Call).Routine))
          if (std::optional<Leg> Onward = acceptedHere(Call, State))
            Accept(Routine, State, *Onward);
    }
  if (Question.AcceptsUnsettled)
    for (unsigned Routine : routinesInEndlessCycles())
      Accept(Routine, false, {});

  for (; !Pending.empty(); Pending.pop_front()) {
    auto [Caller, Leaving] = Pending.front();
    if (Outside.isShadowed(Caller))
      continue;
    for (unsigned Index : Code.nodesOf(Caller)) {
      const ProgramNode &Node = Code.node(Index);
      if (!Node.isCall() || Node.Operand == Nowhere)
        continue;
      for (bool State : {false, true})
        if (const Endings &Ends = After[Index][State];
            Ends.has(returnIn(Leaving)))
          Accept(Node.Operand, State,
                 {Index, Ends.Trails[returnIn(Leaving)], Leaving});
    }
  }
}

llvm::SmallVector<Leg> Paths::accepted(unsigned Origin,
                                       unsigned Routine) const {
  if (std::optional<Leg> Only = acceptedHere(Origin, false))
    return {*Only};
  llvm::SmallVector<Leg> Legs;
  for (bool State : {true, false})
    if (Legs.empty() && after(Origin).has(returnIn(State)) &&
        Beyond[Routine][State])
      Legs.push_back({Origin, after(Origin).Trails[returnIn(State)], State});
  while (!Legs.empty() && Legs.size() < MaxLegs && Legs.back().ReturnsTurned) {
    const Leg &Next = *Beyond[Routine][*Legs.back().ReturnsTurned];
    if (Next.Start == Nowhere)
      break;
    Legs.push_back(Next);
    Routine = Code.node(Next.Start).Routine;
  }
  return Legs;
}

void Paths::walk(llvm::ArrayRef<unsigned> Origins,
                 llvm::function_ref<void(unsigned, bool)> Visit) const {
  struct Place {
    unsigned Node;
    bool HasTurned;
    bool ToCallers;
  };
  std::vector<Place> Pending;
  llvm::BitVector Seen(4 * Code.nodes().size());
  llvm::BitVector Left(2 * Code.routineCount());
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
  auto Leave = [&](unsigned Routine, bool HasTurned) {
    if (Left[2 * Routine + HasTurned])
      return;
    Left[2 * Routine + HasTurned] = true;
    for (unsigned Call : Code.callsOf(Routine))
      GoOn({Call, HasTurned, true});
  };

  for (unsigned Origin : Origins)
    GoOn({Origin, false, true});
  while (!Pending.empty()) {
    auto [Index, HasTurned, ToCallers] = Pending.back();
    Pending.pop_back();
    Visit(Index, ToCallers);
    const ProgramNode &Node = Code.node(Index);
    Move Next = Question.MoveAt(Node, HasTurned);
    if (Next != Move::Pass && Next != Move::Turn)
      continue;
    if (Node.Kind == Step::Return) {
      if (ToCallers && from(Index, HasTurned).has(returnIn(HasTurned)))
        Leave(Node.Routine, HasTurned);
    } else if (Node.isCall() && Node.Operand != Nowhere) {
      Enter({Code.entryOf(Node.Operand), HasTurned, false});
      for (bool State : {false, true})
        if (comesBack(ofCallTo(Node.Operand, HasTurned), State))
          GoOn({Index, State, ToCallers});
    } else {
      GoOn({Index, HasTurned || Next == Move::Turn, ToCallers});
    }
  }
}

} // namespace cutidy
