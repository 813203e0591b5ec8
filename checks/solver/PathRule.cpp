#include "checks/solver/PathRule.h"
#include "checks/solver/Automata.h"

namespace cutidy {

llvm::SmallVector<PathSegment> acceptedPath(const ClaimedNode &Origin,
                                            AutomatonFactory Automaton,
                                            ProgramAnalyses &Analyses) {
  const CallGraph &Calls = Analyses.Calls;
  // Nothing calls a template pattern, so the callers of its instantiations are
  // used.
  llvm::ArrayRef<unsigned> ReturnsFrom = Origin.Function;
  if (Analyses.Code.function(Origin.Function).Facts->IsPattern &&
      Calls.isShadowed(Origin.Function) &&
      !Calls.instancesOf(Origin.Function).empty())
    ReturnsFrom = Calls.instancesOf(Origin.Function);
  for (unsigned Copy : Analyses.Code.copiesOf(Origin.Node))
    for (unsigned Function : ReturnsFrom)
      if (auto Path = Analyses.paths(Automaton).accepted(Copy, Function);
          !Path.empty())
        return Path;
  return {};
}

unsigned acceptingNode(const ClaimedNode &Origin, AutomatonFactory Automaton,
                       ProgramAnalyses &Analyses) {
  llvm::SmallVector<PathSegment> Path =
      acceptedPath(Origin, Automaton, Analyses);
  return Path.empty() || Path.back().ReturnState ? NoIndex
                                                 : Path.back().Nodes.Last;
}

std::optional<NoteList> PathRule::decide(const ClaimedNode &Origin,
                                         ProgramAnalyses &Analyses) const {
  llvm::SmallVector<PathSegment> Path =
      acceptedPath(Origin, Automaton, Analyses);
  if (Path.empty())
    return std::nullopt;
  NoteList Notes = explain(Origin, Path, Analyses);
  // A path inside one macro has all its nodes at the finding's own location,
  // where notes would add nothing.
  llvm::erase_if(Notes, [&](const Note &Added) {
    return Added.Where == Origin.Found.Where;
  });
  return Notes;
}

bool PathRule::isFalseInAnyProgram(const ClaimedNode &Origin,
                                   ProgramAnalyses &Analyses) const {
  return llvm::all_of(Analyses.Code.copiesOf(Origin.Node), [&](unsigned Copy) {
    const PathOutcomes &Outcomes =
        Analyses.pathsInAnyProgram(Automaton).after(Copy);
    // A path that returns may go on in a caller of another unit.
    return Outcomes.Bits != 0 && !Outcomes.has(PathOutcomes::Accepted) &&
           !Outcomes.returns();
  });
}

void PathRule::addQueries(const ClaimedNode &Origin, bool /*Holds*/,
                          ProgramAnalyses &Analyses,
                          QueryCollector &Queries) const {
  Queries.addPathsFrom(Analyses.paths(Automaton),
                       Analyses.Code.copiesOf(Origin.Node));
}

bool isErrorReadLater(const ClaimedNode &Origin, ProgramAnalyses &Analyses) {
  return acceptedPath(Origin, possiblyLostErrorAutomaton, Analyses).empty() &&
         !acceptedPath(Origin, firstReadAutomaton, Analyses).empty();
}

} // namespace cutidy
