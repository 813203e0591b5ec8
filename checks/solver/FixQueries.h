// Asks for the code in other units that can rule a fix out: the callers that
// must not stop, and the tolerated failures that would fire a new check.
#pragma once

#include "checks/solver/ProgramAnalyses.h"
#include "checks/solver/QueryCollector.h"

namespace cutidy {

class FixQueries {
public:
  FixQueries(ProgramAnalyses &Analyses, QueryCollector &Queries,
             const QueryContext &Context)
      : Analyses(Analyses), Code(Analyses.Code), Queries(Queries),
        Context(Context) {}

  /// Asks for the handlers of the fixes of \p Found, and for its callers.
  void add(const UnitResult &Unit, const Finding &Found);
  /// Asks for what may leave an error before the launches that were added.
  void addStaleErrors();

private:
  bool returnsWithAnyTarget(const ProgramNode &Node,
                            const PathSummaries &Paths) const;

  ProgramAnalyses &Analyses;
  const Program &Code;
  QueryCollector &Queries;
  const QueryContext &Context;
  /// The functions with a launch that a fix would check.
  std::vector<unsigned> Launching;
  /// The calls that drop a routine failure.
  std::vector<PathOrigin> Dropping;
};

} // namespace cutidy
