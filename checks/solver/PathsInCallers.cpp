// The second pass of PathSummaries, which follows the paths that return from
// the function in which they began.

#include "checks/solver/PathSummaries.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <set>

namespace cutidy {

/// The most segments that the notes of a finding show.
constexpr size_t MaxSegments = 4;

llvm::SmallVector<unsigned>
PathSummaries::callsReturnedTo(unsigned Function) const {
  return llvm::filter_to_vector(Code.callsOf(Function), [&](unsigned Call) {
    return !Calls.isShadowed(Code.node(Call).Function) && returnsTo(Call);
  });
}

std::optional<PathSegment>
PathSummaries::acceptedBeforeReturn(unsigned Node, bool InSecondState) const {
  const PathOutcomes &Outcomes = after(Node, InSecondState);
  if (Outcomes.has(PathOutcomes::Accepted))
    return PathSegment{Node, Outcomes.Witnesses[PathOutcomes::Accepted]};
  if (!Outcomes.Bits && Automaton.AcceptsUnfinished)
    return PathSegment{Node};
  return std::nullopt;
}

/// Whether a path can return from \p Function and on from caller to caller for
/// ever, around a cycle that no known code enters. The real caller of such a
/// cycle is unknown, so the function is treated like an outermost one.
bool PathSummaries::leadsIntoEndlessCycle(unsigned Function) const {
  if (!Calls.isOnlyReachedByCycle(Function))
    return false;
  if (!EndlessCallCounts.empty())
    return EndlessCallCounts[Function];
  auto CanReturnThrough = [&](unsigned Index) {
    const ProgramNode &Node = Code.node(Index);
    return Node.isCall() && Node.Operand != NoIndex &&
           Node.Operand != Node.Function &&
           Calls.isOnlyReachedByCycle(Node.Operand) &&
           Calls.isOnlyReachedByCycle(Node.Function) && after(Index).returns();
  };
  std::vector<unsigned> Finite;
  for (unsigned Index : llvm::seq(Code.functionCount())) {
    EndlessCallCounts.push_back(
        llvm::count_if(Code.callsOf(Index), CanReturnThrough));
    if (!EndlessCallCounts.back() && Calls.isOnlyReachedByCycle(Index))
      Finite.push_back(Index);
  }
  // As in a topological sort, this removes each function whose chains of
  // callers all end. Those that remain lead into a cycle.
  for (size_t Next = 0; Next < Finite.size(); ++Next)
    for (unsigned Index : Code.nodesOf(Finite[Next]))
      if (CanReturnThrough(Index) &&
          --EndlessCallCounts[Code.node(Index).Operand] == 0)
        Finite.push_back(Code.node(Index).Operand);
  return EndlessCallCounts[Function];
}

/// Returns how a path that leaves \p Function is accepted without another
/// return, if it is.
std::optional<PathSegment>
PathSummaries::acceptedOnReturn(unsigned Function, bool InSecondState) const {
  // No known code can handle a path that leaves an outermost function. In the
  // second state the error is already erased, so the unknown caller of a cycle
  // cannot handle it either.
  if (Automaton.AcceptsUnfinished &&
      (Calls.isOutermost(Function) ||
       (InSecondState && Calls.isOnlyReachedByCycle(Function))))
    return PathSegment();
  for (unsigned Call : callsReturnedTo(Function))
    if (std::optional<PathSegment> Onward =
            acceptedBeforeReturn(Call, InSecondState))
      return Onward;
  if (Automaton.AcceptsUnfinished && !InSecondState &&
      leadsIntoEndlessCycle(Function))
    return PathSegment();
  return std::nullopt;
}

/// Finds the continuations of \p Function, and of the callers to which its
/// paths can return. This is Dijkstra's search, so the chain of callers that
/// the notes show is a shortest one.
void PathSummaries::searchCallers(unsigned Function) const {
  std::vector<unsigned> Searched;
  auto Add = [&](unsigned Index) {
    if (!std::exchange(summaryOf(Index).HasSearchedCallers, true))
      Searched.push_back(Index);
  };
  // For each caller, the calls after which it can return.
  llvm::SmallDenseMap<unsigned, llvm::SmallVector<unsigned>> OpenCalls;
  Add(Function);
  for (size_t Next = 0; Next < Searched.size();) {
    unsigned Current = Searched[Next++];
    for (bool State : {false, true})
      if (std::optional<PathSegment> Onward = acceptedOnReturn(Current, State))
        summaryOf(Current).InCallers[State] = {*Onward};
    for (unsigned Call : callsReturnedTo(Current))
      if (after(Call, false).returns() || after(Call, true).returns()) {
        OpenCalls[Code.node(Call).Function].push_back(Call);
        Add(Code.node(Call).Function);
      }
  }

  struct Offer {
    unsigned Returns, Call;
    bool State, ReturnState;
    auto operator<=>(const Offer &) const = default;
  };
  std::set<Offer> Offers;
  // If a return from a function is accepted, so is a return from each callee
  // after which that function can return.
  auto OfferToCallees = [&](unsigned Caller, bool ReturnState) {
    if (const auto &Onward = summaryOf(Caller).InCallers[ReturnState])
      for (unsigned Call : OpenCalls.lookup(Caller))
        for (bool State : {false, true})
          if (after(Call, State).has(PathOutcomes::returnBitFor(ReturnState)))
            Offers.insert({Onward->Returns + 1, Call, State, ReturnState});
  };
  for (unsigned Caller : OpenCalls.keys())
    for (bool ReturnState : {false, true})
      OfferToCallees(Caller, ReturnState);
  while (!Offers.empty()) {
    auto [Returns, Call, State, ReturnState] =
        Offers.extract(Offers.begin()).value();
    unsigned Callee = Code.node(Call).Operand;
    std::optional<Continuation> &Found = summaryOf(Callee).InCallers[State];
    if (Found)
      continue;
    const Witness &Example =
        after(Call, State).Witnesses[PathOutcomes::returnBitFor(ReturnState)];
    Found = {{Call, Example, ReturnState}, Returns};
    OfferToCallees(Callee, State);
  }
}

const std::optional<PathSummaries::Continuation> &
PathSummaries::continuationOf(unsigned Function, bool InSecondState) const {
  searchCallers(Function);
  return summaryOf(Function).InCallers[InSecondState];
}

llvm::SmallVector<PathSegment>
PathSummaries::accepted(unsigned Origin, unsigned Function) const {
  if (std::optional<PathSegment> Only = acceptedBeforeReturn(Origin, false))
    return {*Only};
  llvm::SmallVector<PathSegment> Segments;
  for (bool State : {true, false})
    if (PathOutcomes::Bit Return = PathOutcomes::returnBitFor(State);
        Segments.empty() && after(Origin).has(Return) &&
        continuationOf(Function, State))
      Segments.push_back({Origin, after(Origin).Witnesses[Return], State});
  while (!Segments.empty() && Segments.size() < MaxSegments &&
         Segments.back().ReturnState) {
    const PathSegment &Next =
        continuationOf(Function, *Segments.back().ReturnState)->Segment;
    if (Next.Start == NoIndex)
      break;
    Segments.push_back(Next);
    Function = Code.node(Next.Start).Function;
  }
  return Segments;
}

unsigned PathSummaries::returnsThatMatter(unsigned Origin) const {
  if (acceptedBeforeReturn(Origin, false))
    return 0;
  for (bool State : {true, false})
    if (after(Origin).has(PathOutcomes::returnBitFor(State))) {
      const auto &Onward = continuationOf(Code.node(Origin).Function, State);
      return Onward ? Onward->Returns + 1 : AnyReturns;
    }
  return 0;
}

} // namespace cutidy
