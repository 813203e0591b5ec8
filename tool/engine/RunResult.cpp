#include "tool/engine/RunResult.h"

namespace cutidy {

Totals totalsOf(const RunResult &Run) {
  Totals Sum;
  const Finding *Previous = nullptr;
  for (const Finding &Found : Run.Findings) {
    ++Sum.Findings;
    Sum.Fixable += !Found.Fixes.Candidates.empty();
    Sum.FilesWithFindings +=
        !Previous || Previous->Where.File != Found.Where.File;
    Previous = &Found;
  }
  for (const AnalysedUnit &Done : Run.Units) {
    Sum.Analysed += Done.IsRequested;
    Sum.Cached += Done.IsRequested && Done.IsFromCache;
    Sum.Consulted += !Done.IsRequested;
  }
  Sum.Skipped = Run.Skipped.size();
  Sum.Failed = Run.Failures.size();
  return Sum;
}

} // namespace cutidy
