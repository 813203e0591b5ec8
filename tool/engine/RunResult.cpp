#include "tool/engine/RunResult.h"

namespace cutidy {

Totals totalsOf(const RunResult &Run) {
  Totals Counts;
  const Finding *Previous = nullptr;
  for (const Finding &Found : Run.Findings) {
    ++Counts.Findings;
    Counts.Fixable += !Found.Fixes.Candidates.empty();
    Counts.FilesWithFindings +=
        !Previous || Previous->Where.File != Found.Where.File;
    Previous = &Found;
  }
  for (const AnalysedUnit &Unit : Run.Units) {
    Counts.Analysed += Unit.IsRequested;
    Counts.Cached += Unit.IsRequested && Unit.IsFromCache;
    Counts.Consulted += !Unit.IsRequested;
  }
  Counts.Skipped = Run.Skipped.size();
  Counts.Failed = Run.Failures.size();
  return Counts;
}

} // namespace cutidy
