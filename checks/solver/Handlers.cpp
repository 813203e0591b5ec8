#include "checks/solver/Handlers.h"
#include "checks/solver/Automata.h"
#include "llvm/ADT/SetVector.h"

namespace cutidy {

/// Returns how \p Function and its callees can stop. \p IsSeenToStop says
/// whether some path reaches a Stop.
static Reaction stopsOf(unsigned Function, bool IsSeenToStop,
                        const Program &Code) {
  Reaction Found;
  llvm::SmallSetVector<unsigned, 8> Reached;
  Reached.insert(Function);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (const FunctionFacts *Facts = Code.function(Reached[I]).Facts)
      Found |= Facts->UnseenStops;
    for (unsigned Index : Code.nodesOf(Reached[I])) {
      const ProgramNode &Node = Code.node(Index);
      if (Node.Kind == Step::Stop && IsSeenToStop)
        Found |= {.Exits = StopKind(Node.Operand) != StopKind::Throws,
                  .Throws = StopKind(Node.Operand) != StopKind::Exits};
      else if (Node.isCall() && Node.Operand != NoIndex)
        Reached.insert(Node.Operand);
    }
  }
  return Found;
}

/// Accepts a path that uses the GPU although nothing has failed.
static PathAutomaton gpuWorkAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool) {
    return llvm::is_contained({Step::GpuCall, Step::Synchronize, Step::Raise},
                              Node.Kind)
               ? Transition::Accept
               : followSuccess(Node);
  }};
}

/// A file with `main` is a program of its own, so a link from or to it needs
/// the evidence of another call.
static bool isLinkedWith(const UnitResult &Caller, const UnitResult &Definer,
                         const Program &Code) {
  if (!Caller.Facts.DefinesMain && !Definer.Facts.DefinesMain)
    return true;
  return llvm::any_of(
      llvm::seq(Caller.Facts.Callees.size()), [&](unsigned Callee) {
        unsigned Target = Code.Linked.targetOf(Caller, Callee);
        return Target != NoIndex && Code.function(Target).Unit == &Definer &&
               Code.function(Target).Facts->Where.File == Definer.File;
      });
}

HandlerFacts describeHandler(const Symbol &Handler, const UnitResult &Caller,
                             ProgramAnalyses &Analyses) {
  const Program &Code = Analyses.Code;
  std::vector<unsigned> Definitions =
      Code.Linked.definitionsOf(Handler.Id, Caller);
  if (Definitions.empty())
    return {};
  HandlerFacts Facts{
      .IsDefined = true, .IsLinked = false, .OnlyChecksLastError = true};
  for (unsigned Definition : Definitions) {
    PathOutcomes Call =
        Analyses.paths(terminationAutomaton).ofCallTo(Definition);
    Facts.IsLinked |=
        isLinkedWith(Caller, *Code.function(Definition).Unit, Code);
    Facts.MayReturn |= Call.returns();
    Facts.OnFailure |=
        stopsOf(Definition, Call.has(PathOutcomes::Stopped), Code);
    Facts.OnlyChecksLastError &= Analyses.alwaysReadsLastError(Definition) &&
                                 !Analyses.paths(gpuWorkAutomaton)
                                      .ofCallTo(Definition)
                                      .has(PathOutcomes::Accepted);
  }
  return Facts;
}

} // namespace cutidy
