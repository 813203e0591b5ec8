#include "checks/solver/FixQueries.h"
#include "checks/solver/Automata.h"

namespace cutidy {

void FixQueries::add(const UnitResult &Unit, const Finding &Found) {
  const FixCandidates &Fixes = Found.Fixes;
  for (const Fix &Candidate : Fixes.Candidates)
    for (const Symbol &Handler : Candidate.Effects.Handlers)
      Queries.addDefinition(Handler);
  if (!Context.WillFix || Fixes.Candidates.empty() ||
      (Context.StaysUnfixed && Context.StaysUnfixed(Found, Unit)))
    return;
  for (const CodePosition &Position : Fixes.Positions) {
    llvm::ArrayRef<unsigned> Copies = Code.functionsAt(Position.Function);
    Queries.addAllCallers(Copies);
    if (Fixes.Candidates.front().ChecksLaunch)
      llvm::append_range(Launching, Copies);
  }
  if (std::optional<NodeRef> Call = Found.Claimed.Context;
      Call && Fixes.IsRoutine)
    for (unsigned Copy :
         Code.copiesOf(Unit.Facts.Functions[Call->Function].Nodes[Call->Node]))
      Dropping.push_back({Copy});
}

/// Whether \p Node is an indirect call, and a known target lets the path go on.
bool FixQueries::returnsWithAnyTarget(const ProgramNode &Node,
                                      const PathSummaries &Paths) const {
  return Node.isCall() && Node.Operand != NoIndex &&
         Code.function(Node.Operand).IsIndirect &&
         !Code.function(Node.Operand).Targets.empty() &&
         Paths.ofCallTo(Node.Operand).returns();
}

void FixQueries::addStaleErrors() {
  if (Launching.empty())
    return;
  if (!Context.HasMostGpuUnits)
    return Queries.addCallersAndCallees(Launching);
  // Only GPU code tolerates a failure, and most such errors end at once. To
  // follow them all is quicker than to read all that can run before a launch.
  Queries.addAllGpuUnits();
  std::vector<PathOrigin> Origins = std::move(Dropping);
  for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
    if (Node.Kind == Step::Tolerate)
      Origins.push_back({unsigned(Index)});
    else if (Node.Kind == Step::CallWithStatus)
      Queries.addQueriesFor(Node);
  const PathSummaries &Paths = Analyses.paths(staleErrorAutomaton);
  Paths.walk(Origins, [&](unsigned Index, bool ToCallers) {
    const ProgramNode &Node = Code.node(Index);
    // A target that leads to one of the launches is among their callers.
    if (!returnsWithAnyTarget(Node, Paths))
      Queries.addQueriesFor(Node);
    if (ToCallers && Node.Kind == Step::Return)
      Queries.addCallers(Node.Function);
  });
}

} // namespace cutidy
