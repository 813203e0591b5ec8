// The base class for the rule of a check that looks for a certain kind of path.
// LateLaunchCheck.cpp is a complete example.
#pragma once

#include "checks/solver/ClaimRule.h"

namespace cutidy {

/// The claim holds if the automaton accepts some path that starts at the node.
/// A derived class only has to put that path into words.
class PathRule : public ClaimRule {
public:
  explicit PathRule(AutomatonFactory Automaton) : Automaton(Automaton) {}

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override;
  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override;
  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override;

protected:
  /// Returns the notes for \p Path, which the automaton has accepted.
  virtual NoteList explain(const ClaimedNode & /*Origin*/,
                           llvm::ArrayRef<PathSegment> /*Path*/,
                           ProgramAnalyses & /*Analyses*/) const {
    return {};
  }

  const AutomatonFactory Automaton;
};

/// Returns the node that accepts a path from \p Origin, or NoIndex if there is
/// no such path or that node is too many callers away.
unsigned acceptingNode(const ClaimedNode &Origin, AutomatonFactory Automaton,
                       ProgramAnalyses &Analyses);

/// Returns a path from \p Origin that \p Automaton accepts, or an empty one.
llvm::SmallVector<PathSegment> acceptedPath(const ClaimedNode &Origin,
                                            AutomatonFactory Automaton,
                                            ProgramAnalyses &Analyses);

/// Whether every path from \p Origin reads the last error that it may have set.
bool isErrorReadLater(const ClaimedNode &Origin, ProgramAnalyses &Analyses);

} // namespace cutidy
