// Works out what units that were not analysed could add to the solver's graph.
#pragma once

#include "checks/solver/PathSummaries.h"
#include "checks/solver/Solver.h"
#include "llvm/ADT/MapVector.h"
#include <set>

namespace cutidy {

class QueryCollector {
public:
  QueryCollector(const Program &Code, const CallGraph &Calls)
      : Code(Code), Calls(Calls) {}

  /// All that the paths from \p Origins meet.
  void follow(const PathSummaries &Along, llvm::ArrayRef<unsigned> Origins);
  /// All that can run before \p Functions or inside them.
  void surround(llvm::ArrayRef<unsigned> Functions);
  /// \p Callee, an index in UnitFacts::Callees, and all that it calls.
  void descend(const UnitResult &Unit, unsigned Callee);
  void descend(unsigned Function);
  /// The function that is given a status, and those that it hands it to.
  void askReceiver(const UnitResult &Unit, const PassedArgument &Given);
  void askReceiversIn(unsigned Function);
  void askCallers(unsigned Function);
  void askDefinition(const Symbol &Function);

  /// Returns all queries, sorted.
  std::vector<CrossTUQuery> take();

private:
  void askDefinition(const UnitResult &Unit, unsigned Callee);
  void askAbout(const ProgramNode &Node);

  const Program &Code;
  const CallGraph &Calls;
  std::set<CrossTUQuery> Asked;
  /// One walk serves all origins of an automaton, which keeps the time linear.
  llvm::MapVector<const PathSummaries *, std::vector<unsigned>> Walks;
  llvm::DenseSet<unsigned> Descended, Ascended, SearchedForReceivers;
  llvm::DenseSet<std::pair<unsigned, unsigned>> Receivers;
};

/// The question that a unit which calls \p Function would answer.
CrossTUQuery callersOf(const LinkedFunction &Function);

} // namespace cutidy
