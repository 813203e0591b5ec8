#include "checks/solver/Automata.h"

namespace cutidy {

Transition stopOrContinue(const ProgramNode &Node) {
  return Node.Kind == Step::Stop ? Transition::Stop : Transition::Continue;
}

Transition followSuccess(const ProgramNode &Node) {
  return Node.Kind == Step::Failure ? Transition::Ignore : stopOrContinue(Node);
}

bool usesError(const ProgramNode &Node, ErrorChannel Channel) {
  return Node.is(Step::Read, Channel) || Node.is(Step::Peek, Channel);
}

bool mayClearError(const ProgramNode &Node) {
  return Node.is(Step::Read, ErrorChannel::Runtime) ||
         Node.is(Step::Clear, ErrorChannel::Runtime) ||
         Node.Kind == Step::Undecided;
}

PathAutomaton terminationAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) { return stopOrContinue(Node); }};
}

PathAutomaton successAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) { return followSuccess(Node); }};
}

PathAutomaton firstReadAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) {
    if (Node.is(Step::Clear, ErrorChannel::Runtime))
      return Transition::Ignore;
    return usesError(Node, ErrorChannel::Runtime) ? Transition::Accept
                                                  : followSuccess(Node);
  }};
}

PathAutomaton firstUndecidedAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) {
    if (usesError(Node, ErrorChannel::Runtime) ||
        Node.is(Step::Clear, ErrorChannel::Runtime))
      return Transition::Ignore;
    return Node.Kind == Step::Undecided ? Transition::Accept
                                        : followSuccess(Node);
  }};
}

static PathAutomaton lostErrorAutomaton(ErrorChannel Channel,
                                        bool UndecidedChecks) {
  auto TransitionAt = [=](const ProgramNode &Node, bool IsErased) {
    if (Node.Kind == Step::ThreadEnds)
      return Transition::Accept;
    // Erasing an error does no harm if the program then stops. It counts as
    // lost at the next launch or read, which shows that the program goes on.
    if (IsErased && (usesError(Node, Channel) || Node.is(Step::Raise, Channel)))
      return Transition::Accept;
    if (!IsErased && (usesError(Node, Channel) ||
                      (UndecidedChecks && Node.Kind == Step::Undecided)))
      return Transition::EndSafely;
    if (!IsErased && Node.is(Step::Clear, Channel))
      return Transition::EnterSecondState;
    return followSuccess(Node);
  };
  return {.TransitionAt = TransitionAt,
          .AcceptsUnfinished = true,
          .TrustsHostCallbacks = true};
}

PathAutomaton lostLaunchErrorAutomaton(ProgramAnalyses &) {
  return lostErrorAutomaton(ErrorChannel::Runtime, /*UndecidedChecks=*/true);
}

PathAutomaton possiblyLostErrorAutomaton(ProgramAnalyses &) {
  return lostErrorAutomaton(ErrorChannel::Runtime, /*UndecidedChecks=*/false);
}

PathAutomaton lostLegacyErrorAutomaton(ProgramAnalyses &) {
  return lostErrorAutomaton(ErrorChannel::Legacy, /*UndecidedChecks=*/false);
}

PathAutomaton replacedErrorAutomaton(ProgramAnalyses &) {
  auto TransitionAt = [](const ProgramNode &Node, bool) {
    constexpr ErrorChannel Runtime = ErrorChannel::Runtime;
    if (Node.is(Step::Raise, Runtime) || Node.is(Step::Clear, Runtime))
      return Transition::Accept;
    return usesError(Node, Runtime) ? Transition::EndSafely
                                    : followSuccess(Node);
  };
  return {.TransitionAt = TransitionAt, .TrustsHostCallbacks = true};
}

PathAutomaton endsErrorAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) {
    return mayClearError(Node) || Node.Kind == Step::Stop ||
                   (Node.Kind == Step::CallWithStatus &&
                    Node.Operand == NoIndex)
               ? Transition::Accept
               : Transition::Continue;
  }};
}

PathAutomaton staleErrorAutomaton(ProgramAnalyses &Analyses) {
  constexpr ErrorChannel Runtime = ErrorChannel::Runtime;
  const PathSummaries &Ends = Analyses.paths(endsErrorAutomaton);
  auto TransitionAt = [&Ends](const ProgramNode &Node, bool HasLaunched) {
    if ((HasLaunched && usesError(Node, Runtime)) ||
        (Node.Source && Node.Source->IsInLibrary))
      return Transition::Accept;
    if (mayClearError(Node))
      return Transition::EndSafely;
    if (HasLaunched)
      return stopOrContinue(Node);
    // A function that is given the failed status is assumed to stop the program
    // or to clear the error if it can, or if its body is unknown.
    if (Node.Kind == Step::CallWithStatus &&
        (Node.Operand == NoIndex ||
         Ends.ofCallTo(Node.Operand).has(PathOutcomes::Accepted)))
      return Transition::Stop;
    return Node.is(Step::Raise, Runtime) ? Transition::EnterSecondState
                                         : stopOrContinue(Node);
  };
  return {.TransitionAt = TransitionAt,
          .EndsAtFailureReturn = ReturnKind::MayFail};
}

} // namespace cutidy
