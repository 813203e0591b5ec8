// A linked program, and the analyses of it that rules share.
//
// An analysis runs when a finding first needs it, and is then kept.
#pragma once

#include "checks/solver/CallGraph.h"
#include "checks/solver/Exceptions.h"
#include "checks/solver/PathSummaries.h"
#include "checks/solver/Program.h"
#include "checks/solver/StoredStatuses.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <optional>

namespace cutidy {

class ProgramAnalyses;

/// Makes an automaton, which may build on other analyses. Its address is also
/// the key under which the results are kept.
using AutomatonFactory = PathAutomaton (*)(ProgramAnalyses &);

class ProgramAnalyses {
public:
  ProgramAnalyses(
      llvm::ArrayRef<const UnitResult *> Units,
      llvm::function_ref<bool(const LinkedFunction &)> HasUnseenCallers)
      : Code(Units), Calls(Code, HasUnseenCallers) {}

  const Program Code;
  const CallGraph Calls;

  /// Returns the result of running \p Automaton over the program.
  const PathSummaries &paths(AutomatonFactory Automaton);

  /// Like paths(), but also accepts a path at any node whose meaning another
  /// unit could change. A path that is not accepted here is therefore not
  /// accepted in any larger program.
  const PathSummaries &pathsInAnyProgram(AutomatonFactory Automaton);

  StoredStatuses &storedStatuses();
  Exceptions &exceptions();
  /// Returns the CallFails nodes of the calls to \p Function.
  llvm::ArrayRef<unsigned> failedCallsOf(unsigned Function);

  /// Whether every path through \p Function stops, or uses the last error
  /// before it launches or clears.
  bool alwaysReadsLastError(unsigned Function);

private:
  bool dependsOnOtherUnits(const ProgramNode &Node) const;

  std::map<AutomatonFactory, PathSummaries> Summaries, AnyProgramSummaries;
  std::optional<StoredStatuses> Stored;
  std::optional<Exceptions> Thrown;
  std::vector<llvm::SmallVector<unsigned, 1>> FailedCalls;
};

} // namespace cutidy
