#include "checks/solver/ProgramAnalyses.h"
#include "checks/solver/Automata.h"

namespace cutidy {

const PathSummaries &ProgramAnalyses::paths(AutomatonFactory Automaton) {
  if (!Summaries.contains(Automaton))
    Summaries.try_emplace(Automaton, Code, Calls, Automaton(*this));
  return Summaries.at(Automaton);
}

bool ProgramAnalyses::dependsOnOtherUnits(const ProgramNode &Node) const {
  if (!Node.Source)
    return false;
  const UnitFacts &Facts = Code.function(Node.Function).Unit->Facts;
  return Node.Source->Receiver ||
         (Node.isCall() &&
          Facts.Callees[Node.Source->Operand].Kind != CalleeKind::Local);
}

const PathSummaries &
ProgramAnalyses::pathsInAnyProgram(AutomatonFactory Automaton) {
  if (!AnyProgramSummaries.contains(Automaton)) {
    PathAutomaton Widened = Automaton(*this);
    Widened.TransitionAt = [this, Original = Widened.TransitionAt](
                               const ProgramNode &Node, bool InSecondState) {
      return dependsOnOtherUnits(Node) ? Transition::Accept
                                       : Original(Node, InSecondState);
    };
    AnyProgramSummaries.try_emplace(Automaton, Code, Calls, std::move(Widened));
  }
  return AnyProgramSummaries.at(Automaton);
}

StoredStatuses &ProgramAnalyses::storedStatuses() {
  if (!Stored)
    Stored.emplace(Code, paths(successAutomaton));
  return *Stored;
}

Exceptions &ProgramAnalyses::exceptions() {
  if (!Thrown)
    Thrown.emplace(Code, Calls, paths(terminationAutomaton),
                   paths(endsErrorAutomaton));
  return *Thrown;
}

llvm::ArrayRef<unsigned> ProgramAnalyses::failedCallsOf(unsigned Function) {
  if (FailedCalls.empty()) {
    FailedCalls.resize(Code.functionCount());
    for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
      if (Node.Kind == Step::CallFails && Node.Operand != NoIndex)
        FailedCalls[Node.Operand].push_back(Index);
  }
  return FailedCalls[Function];
}

bool ProgramAnalyses::alwaysReadsLastError(unsigned Function) {
  if (Function == NoIndex)
    return false;
  PathOutcomes Call = paths(replacedErrorAutomaton).ofCallTo(Function);
  return Call.has(PathOutcomes::EndedSafely) && !Call.returns() &&
         !Call.has(PathOutcomes::Accepted);
}

} // namespace cutidy
