// Collects the definitions and callers that could change a decision of the
// solver, so that the driver can parse the units which may have them. Each rule
// adds what its decision depends on, and take() returns the queries.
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

  /// Asks for what decides which path from \p Origins is the first to be
  /// accepted: the callees on those paths, and the callers to which they
  /// return.
  void addPathsFrom(const PathSummaries &Summaries,
                    llvm::ArrayRef<unsigned> Origins);
  /// Asks for the callees and callers on all paths from \p Origins, as far as
  /// they are called by name. Anything else takes a parse of the whole project,
  /// which a rule that errs on the silent side can do without.
  void addNamesOnPathsFrom(const PathSummaries &Summaries,
                           llvm::ArrayRef<unsigned> Origins);
  /// Asks for all that can run before or inside \p Functions: their direct and
  /// indirect callers, and all that any of these call.
  void addCallersAndCallees(llvm::ArrayRef<unsigned> Functions);
  /// Asks for \p Callee, and for what the paths through it call. \p Callee is
  /// an index in UnitFacts::Callees.
  void addPathsThrough(const PathSummaries &Summaries, const UnitResult &Unit,
                       unsigned Callee);
  /// Asks for all that \p Function calls, directly or not.
  void addReachableFrom(unsigned Function);
  /// Asks for the functions that \p Nodes call by name, and for those that
  /// these call by name.
  void addCalleesOf(llvm::ArrayRef<unsigned> Nodes);
  /// Asks for the function that receives \p Argument, and for those that it
  /// passes the argument on to.
  void addReceiver(const UnitResult &Unit, const PassedArgument &Argument);
  /// Does the same for each status that \p Function passes to another function.
  void addReceiversIn(unsigned Function);
  /// Asks for \p Callee, if it may be a function with a WrappedCall.
  void addWrapper(const UnitResult &Unit, unsigned Callee);
  /// Asks for the callers of such functions, as a file with no GPU code of its
  /// own may drop their results.
  void addCallersOfWrappersIn(const UnitResult &Unit);
  /// Asks for the callee of \p Node, and for what receives its status.
  void addQueriesFor(const ProgramNode &Node, bool OnlyWithGpuCode = false);
  void addAllGpuUnits();

  /// Asks for the direct and indirect callers, as far as a teardown.
  void addAllCallers(llvm::ArrayRef<unsigned> Functions);
  /// Asks for the units with a `main` that call \p Function, or call one of the
  /// functions of its own unit that lead to it.
  void addProgramsThatCall(unsigned Function);
  void addCallers(unsigned Function);
  /// Leaves out the callers that may reach \p Function through a pointer.
  void addCallersByName(unsigned Function);
  void addDefinition(const Symbol &Function);

  /// Returns all queries, sorted.
  std::vector<CrossTUQuery> take();

private:
  using Walks = llvm::MapVector<const PathSummaries *, std::vector<PathOrigin>>;

  void addDefinition(const UnitResult &Unit, unsigned Callee,
                     bool OnlyWithGpuCode = false);
  void addWalks(const Walks &Origins);

  const Program &Code;
  const CallGraph &Calls;
  std::set<CrossTUQuery> Queries;
  /// The walks are put off until take(), so that one serves all origins of an
  /// automaton. This keeps the time linear.
  Walks OriginsBySummaries, NamedOrigins;
  std::vector<unsigned> NamedCalls;
  llvm::DenseSet<unsigned> VisitedCallees, VisitedCallers, VisitedAncestors,
      SearchedForReceivers, SearchedForPrograms;
  llvm::DenseSet<std::pair<unsigned, unsigned>> VisitedParameters;
};

/// Returns the query for the units that call \p Function.
CrossTUQuery callersQueryFor(const LinkedFunction &Function);

} // namespace cutidy
