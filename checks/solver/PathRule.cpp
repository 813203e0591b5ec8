#include "checks/solver/PathRule.h"

namespace cutidy {

llvm::SmallVector<PathSegment> acceptedPath(const ClaimedNode &Origin,
                                            AutomatonFactory Automaton,
                                            ProgramAnalyses &Analyses) {
  const CallGraph &Calls = Analyses.Calls;
  // The text of a template returns to the callers of its instantiations.
  llvm::ArrayRef<unsigned> Returning = Origin.Function;
  if (Analyses.Code.function(Origin.Function).Facts->IsPattern &&
      Calls.isShadowed(Origin.Function) &&
      !Calls.instancesOf(Origin.Function).empty())
    Returning = Calls.instancesOf(Origin.Function);
  for (unsigned Copy : Analyses.Code.copiesOf(Origin.Node))
    for (unsigned Function : Returning)
      if (auto Path = Analyses.paths(Automaton).accepted(Copy, Function);
          !Path.empty())
        return Path;
  return {};
}

std::optional<NoteList> PathRule::decide(const ClaimedNode &Origin,
                                         ProgramAnalyses &Analyses) const {
  llvm::SmallVector<PathSegment> Path =
      acceptedPath(Origin, Automaton, Analyses);
  if (Path.empty())
    return std::nullopt;
  NoteList Notes = explain(Origin, Path, Analyses);
  // A macro puts its whole path at the place of the finding.
  llvm::erase_if(Notes, [&](const Note &Added) {
    return Added.Where == Origin.Claimant.Where;
  });
  return Notes;
}

bool PathRule::isFalseInAnyProgram(const ClaimedNode &Origin,
                                   ProgramAnalyses &Analyses) const {
  return llvm::all_of(Analyses.Code.copiesOf(Origin.Node), [&](unsigned Copy) {
    const PathOutcomes &Ends =
        Analyses.pathsInAnyProgram(Automaton).after(Copy);
    // A path that returns may go on in a caller of another unit.
    return Ends.Bits != 0 && !Ends.has(PathOutcomes::Accepted) &&
           !Ends.returns();
  });
}

void PathRule::addQueries(const ClaimedNode &Origin, bool /*Holds*/,
                          ProgramAnalyses &Analyses,
                          QueryCollector &Queries) const {
  Queries.follow(Analyses.paths(Automaton),
                 Analyses.Code.copiesOf(Origin.Node));
}

} // namespace cutidy
