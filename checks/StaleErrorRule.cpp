#include "checks/StaleErrorRule.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/ProgramAnalyses.h"
#include "checks/solver/QueryCollector.h"

namespace cutidy {
namespace {

/// Accepts a path that stops the program, or calls code that is out of sight.
PathAutomaton mayStopAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) {
    return Node.Kind == Step::Stop || (Node.isCall() && Node.Operand == NoIndex)
               ? Transition::Accept
               : Transition::Continue;
  }};
}

/// Whether \p Node is a call that may be the end, as a fatal log message is.
bool mayStop(const ProgramNode &Node, const PathSummaries &Stops) {
  return Node.isCall() &&
         (Node.Operand == NoIndex ||
          Stops.ofCallTo(Node.Operand).has(PathOutcomes::Accepted));
}

/// Like staleErrorAutomaton, but it drops the doubtful paths. Findings use this
/// one, and fixes use the other.
PathAutomaton blamedLaunchAutomaton(ProgramAnalyses &Analyses) {
  auto TransitionAt = [&Stops = Analyses.paths(mayStopAutomaton),
                       Stale = staleErrorAutomaton(Analyses).TransitionAt](
                          const ProgramNode &Node, bool HasLaunched) {
    // What is read once another call has failed is that call's error.
    if (Node.Kind == Step::CallFails && Node.Operand == NoIndex)
      return Transition::Ignore;
    // This is the check that a fix adds because the error may be an old one.
    if (HasLaunched && Node.Source && Node.Source->OnlyReports)
      return Node.Kind == Step::Peek ? Transition::Continue
                                     : Transition::Ignore;
    return !HasLaunched && Node.Kind == Step::CallWithStatus &&
                   mayStop(Node, Stops)
               ? Transition::Stop
               : Stale(Node, HasLaunched);
  };
  return {.TransitionAt = TransitionAt,
          .EndsAtFailureReturn = ReturnKind::Unusual};
}

/// Whether only code that is out of sight can call \p Index, and then goes on.
bool isEntryPoint(unsigned Index, const ProgramAnalyses &Analyses) {
  const LinkedFunction &Function = Analyses.Code.function(Index);
  return Function.Facts && Function.Facts->IsShared &&
         Function.Facts->Self.Id && Function.Facts->IsCalledByName &&
         !Function.Facts->IsVirtual && !Function.IsAddressTaken &&
         !(Function.Facts->Constraints & Teardown) &&
         !Function.Unit->Facts.DefinesMain &&
         Analyses.Calls.isOutermost(Index) &&
         Analyses.Code.callsOf(Index).empty();
}

/// Accepts a path that leaves an entry point as if nothing had failed.
PathAutomaton leftBehindAutomaton(ProgramAnalyses &Analyses) {
  PathAutomaton Automaton = blamedLaunchAutomaton(Analyses);
  Automaton.TransitionAt = [&Analyses, Blamed = Automaton.TransitionAt](
                               const ProgramNode &Node, bool HasLaunched) {
    if (Node.Kind == Step::Return && !Node.returns(ReturnKind::Unusual) &&
        isEntryPoint(Node.Function, Analyses))
      return Transition::Accept;
    Transition Action = Blamed(Node, HasLaunched);
    return Action == Transition::Accept ? Transition::Ignore : Action;
  };
  return Automaton;
}

/// A node at which the error is still set, and how it got there.
struct Hop {
  enum KindType : uint8_t { Fails, IsTested, IsCaught, IsReplaced, Throws };
  KindType Kind;
  unsigned Node;
  /// The index of the hop before it.
  unsigned From = NoIndex;
};

/// Lists the places at which some code goes on after one failure.
class FailurePropagation {
public:
  FailurePropagation(const ClaimedNode &Origin, ProgramAnalyses &Analyses,
                     Exceptions::Search Throws = Exceptions::Search::Uncleared)
      : Analyses(Analyses), Code(Analyses.Code),
        Flags(Origin.Found.Claimed.Flags), Throws(Throws) {
    for (unsigned Copy : Code.copiesOf(Origin.Node))
      add({Hop::Fails, Copy});
    if (Flags & StaleErrorRule::HandsOn)
      for (unsigned Index = 0; Index < Hops.size(); ++Index)
        extend(Index);
  }

  /// Whether the paths from \p Start count.
  bool goesOnAt(const Hop &Start) const {
    return Start.Kind == Hop::Fails ? Flags & StaleErrorRule::GoesOn
                                    : Start.Kind != Hop::Throws;
  }
  /// Whether the handling of the failure may be where the program ends.
  bool mayStopAt(const Hop &Start) const {
    if (Start.Kind == Hop::Fails ? Flags & StaleErrorRule::TriesAgain
                                 : Start.Kind == Hop::IsReplaced)
      return false;
    const PathSummaries &Stops = Analyses.paths(mayStopAutomaton);
    return (Start.Kind != Hop::Fails &&
            Code.unitOf(Start.Node)->Coverage.Errors) ||
           llvm::any_of(
               Analyses.exceptions().handlingAfter(Start.Node),
               [&](unsigned Node) { return mayStop(Code.node(Node), Stops); });
  }
  /// Whether the paths count too that leave the project.
  bool mayLeaveAfter(const Hop &Start) const {
    return Flags & StaleErrorRule::LeavesProject && !givesUpAt(Start) &&
           (Start.Kind == Hop::Fails || Start.Kind == Hop::IsReplaced ||
            Flags & StaleErrorRule::IsProbe);
  }
  /// Whether a path from \p Start reaches a return that signals failure. Flags
  /// are not consulted.
  bool returnsAt(const Hop &Start) const {
    return Analyses.paths(blamedLaunchAutomaton)
        .after(Start.Node)
        .has(PathOutcomes::ReturnsFailure);
  }

  llvm::SmallVector<Hop> Hops;

private:
  /// Whether a function with no result drops its work because of the failure.
  bool givesUpAt(const Hop &Start) const {
    return !(Flags & StaleErrorRule::IsExpected) &&
           llvm::any_of(Analyses.exceptions().handlingAfter(Start.Node),
                        [&](unsigned Index) {
                          const ProgramNode &Node = Code.node(Index);
                          return Node.Kind == Step::Return &&
                                 ReturnKind(Node.Operand) == ReturnKind::Early;
                        });
  }

  void add(Hop Next) {
    // This keeps the time linear where many calls share their callers.
    constexpr size_t MaxHops = 32;
    if (Hops.size() < MaxHops && llvm::none_of(Hops, [&](const Hop &Known) {
          return Known.Node == Next.Node;
        }))
      Hops.push_back(Next);
  }

  void addAll(llvm::ArrayRef<unsigned> Nodes, Hop::KindType Kind, unsigned From,
              bool InAnyUnit = false) {
    constexpr size_t MaxTried = 256;
    for (unsigned Node : Nodes.take_front(MaxTried))
      if ((InAnyUnit || Code.unitOf(Node) == Code.unitOf(Hops[From].Node)) &&
          !Analyses.Calls.isShadowed(Code.node(Node).Function))
        add({Kind, Node, From});
  }

  void extend(unsigned Index) {
    Hop Start = Hops[Index];
    unsigned Function = Code.node(Start.Node).Function;
    Exceptions &Thrown = Analyses.exceptions();
    if (Start.Kind == Hop::Throws && Thrown.isInTry(Start.Node))
      return addAll(Thrown.handlersOf(Start.Node), Hop::IsCaught, Index);
    if (Start.Kind == Hop::Throws)
      return addAll(Code.callsOf(Function), Hop::Throws, Index);
    if (unsigned Throw = Thrown.throwAfter(Start.Node, Throws);
        Throw != NoIndex)
      add({Hop::Throws, Throw, Index});
    if (!returnsAt(Start))
      return;
    bool IsFirst = Start.Kind == Hop::Fails;
    // If only handing on counts, a return after other work is not the check's.
    if (IsFirst && !goesOnAt(Start) &&
        llvm::none_of(Thrown.handlingAfter(Start.Node), [&](unsigned Node) {
          return Code.node(Node).Kind == Step::Return;
        }))
      return;
    if (IsFirst && Flags & StaleErrorRule::ReplacesStatus)
      addAll(Code.callsOf(Function), Hop::IsReplaced, Index, true);
    else
      addAll(Analyses.failedCallsOf(Function), Hop::IsTested, Index,
             IsFirst && Flags & StaleErrorRule::IsProbe);
  }

  ProgramAnalyses &Analyses;
  const Program &Code;
  uint8_t Flags;
  Exceptions::Search Throws;
};

struct StaleErrorWitness {
  bool LeavesProject = false;
  NoteList Notes;
};

void noteHops(llvm::ArrayRef<Hop> Hops, unsigned Index, PathNotes &Notes) {
  if (Hops[Index].From == NoIndex)
    return;
  noteHops(Hops, Hops[Index].From, Notes);
  if (Hops[Index].Kind == Hop::IsCaught)
    Notes.add(Hops[Index].Node, "the check's exception is caught here");
  else if (Hops[Index].Kind != Hop::Throws)
    Notes.add(Hops[Index].Node, "the error is still there after this call");
}

std::optional<StaleErrorWitness> witnessOf(const ClaimedNode &Origin,
                                           ProgramAnalyses &Analyses) {
  const Program &Code = Analyses.Code;
  FailurePropagation Found(Origin, Analyses);
  for (bool Leaves : {false, true})
    for (auto [Index, Start] : llvm::enumerate(Found.Hops)) {
      if (!Found.goesOnAt(Start) || (Leaves && !Found.mayLeaveAfter(Start)))
        continue;
      llvm::SmallVector<PathSegment> Path =
          Analyses.paths(Leaves ? leftBehindAutomaton : blamedLaunchAutomaton)
              .accepted(Start.Node, Code.node(Start.Node).Function);
      if (Path.empty() || Found.mayStopAt(Start))
        continue;
      unsigned End = Path.back().Nodes.Last;
      PathNotes Notes(Code);
      noteHops(Found.Hops, Index, Notes);
      Notes.addStateChangeAndEnd(
          Path, Leaves ? "" : "this launch would take the blame",
          Leaves ? Notes.functionAt(End) + " returns here with the error set"
          : Code.node(End).Source && Code.node(End).Source->IsInLibrary
              ? "the library takes the old error for its own here"
              : "its check reads the old error here");
      return StaleErrorWitness{Leaves, Notes.take()};
    }
  if (uint8_t Both =
          StaleErrorRule::ReplacesStatus | StaleErrorRule::LeavesProject;
      (Origin.Found.Claimed.Flags & Both) == Both && !Found.Hops.empty() &&
      Found.returnsAt(Found.Hops.front()) &&
      isEntryPoint(Origin.Function, Analyses))
    return StaleErrorWitness{true};
  return std::nullopt;
}

} // namespace

std::optional<NoteList>
StaleErrorRule::decide(const ClaimedNode &Origin,
                       ProgramAnalyses &Analyses) const {
  std::optional<StaleErrorWitness> Found = witnessOf(Origin, Analyses);
  if (!Found)
    return std::nullopt;
  llvm::erase_if(Found->Notes, [&](const Note &Added) {
    return Added.Message.empty() || Added.Where == Origin.Found.Where;
  });
  return Found->Notes;
}

void StaleErrorRule::reword(Finding &Found, const ClaimedNode &Origin,
                            ProgramAnalyses &Analyses) const {
  Found.Message += witnessOf(Origin, Analyses)->LeavesProject
                       ? ", so a launch of the caller's would take the blame"
                       : ", so a later launch would take the blame";
  // To clear the error at once would take it from code that wants it.
  if (!Found.Fixes.Candidates.empty() &&
      llvm::any_of(Analyses.Code.copiesOf(Origin.Node), [&](unsigned Copy) {
        return Analyses.paths(blamedLaunchAutomaton)
            .after(Copy)
            .has(PathOutcomes::EndedSafely);
      }))
    Found.Fixes = {.WhyNone = "another path reads or clears the error"};
}

bool StaleErrorRule::isFalseInAnyProgram(const ClaimedNode &Origin,
                                         ProgramAnalyses &Analyses) const {
  FailurePropagation Found(Origin, Analyses, Exceptions::Search::Possible);
  return llvm::none_of(Found.Hops, [&](const Hop &Start) {
    const PathOutcomes &Outcomes =
        Analyses.pathsInAnyProgram(blamedLaunchAutomaton).after(Start.Node);
    return Found.goesOnAt(Start) &&
           (Outcomes.has(PathOutcomes::Accepted) ||
            Outcomes.has(PathOutcomes::Returns) ||
            Outcomes.has(PathOutcomes::ReturnsInSecondState) ||
            (Outcomes.returns() &&
             Origin.Found.Claimed.Flags & (IsProbe | ReplacesStatus)));
  });
}

void StaleErrorRule::addQueries(const ClaimedNode &Origin, bool Holds,
                                ProgramAnalyses &Analyses,
                                QueryCollector &Queries) const {
  FailurePropagation Found(Origin, Analyses);
  for (const Hop &Start : Found.Hops) {
    if (Start.Kind == Hop::Throws)
      continue;
    if (Start.Kind == Hop::Fails ||
        Analyses.exceptions().rejoinsAfter(Start.Node))
      Queries.addCalleesOf(Analyses.exceptions().handlingAfter(Start.Node));
    // Code that cleans up and hands the failure on is not worth a search.
    const PathSummaries &Paths = Analyses.paths(blamedLaunchAutomaton);
    bool MayLaunch = Paths.after(Start.Node).has(PathOutcomes::Returns) ||
                     ((Start.Kind != Hop::IsTested ||
                       Origin.Found.Claimed.Flags & IsProbe) &&
                      !(Origin.Found.Claimed.Flags & Jumps) &&
                      Analyses.exceptions().rejoinsAfter(Start.Node));
    if (Found.goesOnAt(Start) && (Holds || MayLaunch))
      Queries.addNamesOnPathsFrom(Paths, Start.Node);
    if (Start.Kind == Hop::Fails && Found.returnsAt(Start) &&
        Origin.Found.Claimed.Flags & (IsProbe | ReplacesStatus))
      Queries.addCallers(Origin.Function);
  }
}

} // namespace cutidy
