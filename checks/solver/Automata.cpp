#include "checks/solver/Automata.h"

namespace cutidy {

Transition stopOrPass(const ProgramNode &Node) {
  return Node.Kind == Step::Stop ? Transition::Stop : Transition::Pass;
}

Transition followSuccess(const ProgramNode &Node) {
  return Node.Kind == Step::Failure ? Transition::Ignore : stopOrPass(Node);
}

bool usesError(const ProgramNode &Node, ErrorChannel Channel) {
  return Node.is(Step::Read, Channel) || Node.is(Step::Peek, Channel);
}

PathAutomaton terminationAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) { return stopOrPass(Node); }};
}

PathAutomaton successAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) { return followSuccess(Node); }};
}

static PathAutomaton lostErrorAutomaton(ErrorChannel Channel) {
  auto TransitionAt = [Channel](const ProgramNode &Node, bool IsErased) {
    // An erased error is lost as soon as it is plain that the program goes on.
    if (IsErased && (usesError(Node, Channel) || Node.is(Step::Raise, Channel)))
      return Transition::Accept;
    if (!IsErased && (usesError(Node, Channel) || Node.Kind == Step::Unknown))
      return Transition::Settle;
    if (!IsErased && Node.is(Step::Clear, Channel))
      return Transition::Turn;
    return followSuccess(Node);
  };
  return {.TransitionAt = TransitionAt, .AcceptsUnsettled = true};
}

PathAutomaton lostLaunchErrorAutomaton(ProgramAnalyses &) {
  return lostErrorAutomaton(ErrorChannel::Runtime);
}

PathAutomaton lostLegacyErrorAutomaton(ProgramAnalyses &) {
  return lostErrorAutomaton(ErrorChannel::Legacy);
}

PathAutomaton staleErrorAutomaton(ProgramAnalyses &Analyses) {
  constexpr ErrorChannel Runtime = ErrorChannel::Runtime;
  const PathSummaries &Ends = Analyses.paths(terminationAutomaton);
  auto TransitionAt = [&Ends](const ProgramNode &Node, bool HasLaunched) {
    if (HasLaunched && usesError(Node, Runtime))
      return Transition::Accept;
    if (Node.is(Step::Read, Runtime) || Node.is(Step::Clear, Runtime) ||
        Node.Kind == Step::Unknown)
      return Transition::Settle;
    if (HasLaunched)
      return stopOrPass(Node);
    // A handler that can stop the program is likely to, as it gets the failure.
    if (Node.Kind == Step::CallWithStatus &&
        (Node.Operand == NoIndex ||
         Ends.ofCallTo(Node.Operand).has(PathOutcomes::Stopped)))
      return Transition::Stop;
    return Node.is(Step::Raise, Runtime) ? Transition::Turn : stopOrPass(Node);
  };
  return {.TransitionAt = TransitionAt, .HeedsResults = true};
}

} // namespace cutidy
