// Works out what units that were not analysed could add to the solver's graph.
#pragma once

#include "checks/solver/PathSummaries.h"
#include "checks/solver/Solver.h"
#include <set>

namespace cutidy {

class Questions {
public:
  Questions(const Program &Code, const Callers &Outside)
      : Code(Code), Outside(Outside) {}

  /// All that the paths from \p Origins meet.
  void follow(const Paths &Along, llvm::ArrayRef<unsigned> Origins);
  /// All that can run before \p Routines or inside them.
  void surround(llvm::ArrayRef<unsigned> Routines);
  /// \p Callee, an index in UnitFacts::Callees, and all that it calls.
  void descend(const UnitResult &Unit, unsigned Callee);
  void descend(unsigned Routine);
  /// The function that is given a status, and those that it hands it to.
  void askReceiver(const UnitResult &Unit, const Handoff &Given);
  void askReceiversIn(unsigned Routine);
  void askCallers(unsigned Routine);
  void askDefinition(const Symbol &Function);

  std::vector<Question> take() const { return {Asked.begin(), Asked.end()}; }

private:
  void askDefinition(const UnitResult &Unit, unsigned Callee);
  void askAbout(const ProgramNode &Node);

  const Program &Code;
  const Callers &Outside;
  std::set<Question> Asked;
  llvm::DenseSet<unsigned> Descended, Ascended;
  llvm::DenseSet<std::pair<unsigned, unsigned>> Receivers;
};

/// The question that a unit which calls \p Function would answer.
Question callersOf(const Routine &Function);

} // namespace cutidy
