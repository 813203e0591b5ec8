#include "checks/solver/Automata.h"

namespace cutidy {

static Transition endingAt(const ProgramNode &Node, bool) {
  return Node.Kind == Step::Stop ? Transition::Stop : Transition::Pass;
}

static Transition successAt(const ProgramNode &Node, bool HasTurned) {
  return Node.Kind == Step::Failure ? Transition::Ignore
                                    : endingAt(Node, HasTurned);
}

static bool usesError(const ProgramNode &Node, ErrorChannel On) {
  return Node.is(Step::Read, On) || Node.is(Step::Peek, On);
}

PathAutomaton endingRule() { return {endingAt}; }

PathAutomaton successRule() { return {successAt}; }

PathAutomaton lostErrorRule(ErrorChannel On) {
  auto TransitionAt = [On](const ProgramNode &Node, bool IsErased) {
    // An erased error is lost as soon as it is plain that the program goes on.
    if (IsErased && (usesError(Node, On) || Node.is(Step::Raise, On)))
      return Transition::Accept;
    if (!IsErased && (usesError(Node, On) || Node.Kind == Step::Unknown))
      return Transition::Settle;
    if (!IsErased && Node.is(Step::Clear, On))
      return Transition::Turn;
    return successAt(Node, IsErased);
  };
  return {.TransitionAt = TransitionAt, .AcceptsUnsettled = true};
}

PathAutomaton lateCheckRule() {
  return {[](const ProgramNode &Node, bool HasWorked) {
    if (usesError(Node, ErrorChannel::Runtime))
      return HasWorked ? Transition::Accept : Transition::Settle;
    if (Node.Kind == Step::Unknown ||
        Node.is(Step::Clear, ErrorChannel::Runtime))
      return Transition::Ignore;
    if (!HasWorked &&
        llvm::is_contained({Step::Raise, Step::GpuCall, Step::Synchronize},
                           Node.Kind))
      return Transition::Turn;
    return successAt(Node, HasWorked);
  }};
}

PathAutomaton staleErrorRule(const PathSummaries &Ends) {
  auto TransitionAt = [&Ends](const ProgramNode &Node, bool HasLaunched) {
    if (HasLaunched && usesError(Node, ErrorChannel::Runtime))
      return Transition::Accept;
    if (Node.is(Step::Read, ErrorChannel::Runtime) ||
        Node.is(Step::Clear, ErrorChannel::Runtime) ||
        Node.Kind == Step::Unknown)
      return Transition::Settle;
    if (HasLaunched)
      return endingAt(Node, HasLaunched);
    // A handler that can stop is likely to, as it is given the failure.
    if (Node.Kind == Step::CallWithStatus &&
        (Node.Operand == NoIndex ||
         Ends.ofCallTo(Node.Operand).has(PathOutcomes::Stopped)))
      return Transition::Stop;
    return Node.is(Step::Raise, ErrorChannel::Runtime)
               ? Transition::Turn
               : endingAt(Node, HasLaunched);
  };
  return {.TransitionAt = TransitionAt, .HeedsResults = true};
}

} // namespace cutidy
