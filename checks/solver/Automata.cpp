#include "checks/solver/Automata.h"

namespace cutidy {

static Move endingAt(const ProgramNode &Node, bool) {
  return Node.Kind == Step::Stop ? Move::Stop : Move::Pass;
}

static Move successAt(const ProgramNode &Node, bool HasTurned) {
  return Node.Kind == Step::Failure ? Move::Ignore : endingAt(Node, HasTurned);
}

static bool usesError(const ProgramNode &Node, Channel On) {
  return Node.is(Step::Read, On) || Node.is(Step::Peek, On);
}

Rule endingRule() { return {endingAt}; }

Rule successRule() { return {successAt}; }

Rule lostErrorRule(Channel On) {
  auto MoveAt = [On](const ProgramNode &Node, bool IsErased) {
    // An erased error is lost as soon as it is plain that the program goes on.
    if (IsErased && (usesError(Node, On) || Node.is(Step::Raise, On)))
      return Move::Accept;
    if (!IsErased && (usesError(Node, On) || Node.Kind == Step::Unknown))
      return Move::Settle;
    if (!IsErased && Node.is(Step::Clear, On))
      return Move::Turn;
    return successAt(Node, IsErased);
  };
  return {.MoveAt = MoveAt, .AcceptsUnsettled = true};
}

Rule lateCheckRule() {
  return {[](const ProgramNode &Node, bool HasWorked) {
    if (usesError(Node, Channel::Runtime))
      return HasWorked ? Move::Accept : Move::Settle;
    if (Node.Kind == Step::Unknown || Node.is(Step::Clear, Channel::Runtime))
      return Move::Ignore;
    if (!HasWorked &&
        llvm::is_contained({Step::Raise, Step::GpuCall, Step::Synchronize},
                           Node.Kind))
      return Move::Turn;
    return successAt(Node, HasWorked);
  }};
}

Rule staleErrorRule(const Paths &Ends) {
  auto MoveAt = [&Ends](const ProgramNode &Node, bool HasLaunched) {
    if (HasLaunched && usesError(Node, Channel::Runtime))
      return Move::Accept;
    if (Node.is(Step::Read, Channel::Runtime) ||
        Node.is(Step::Clear, Channel::Runtime) || Node.Kind == Step::Unknown)
      return Move::Settle;
    if (HasLaunched)
      return endingAt(Node, HasLaunched);
    // A handler that can stop is likely to, as it is given the failure.
    if (Node.Kind == Step::CallWithStatus &&
        (Node.Operand == Nowhere ||
         Ends.ofCallTo(Node.Operand).has(Endings::Stopped)))
      return Move::Stop;
    return Node.is(Step::Raise, Channel::Runtime) ? Move::Turn
                                                  : endingAt(Node, HasLaunched);
  };
  return {.MoveAt = MoveAt, .HeedsResults = true};
}

} // namespace cutidy
