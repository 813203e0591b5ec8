#include "tool/engine/RunResult.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace cutidy {

Totals totalsOf(const RunResult &Run) {
  Totals Counts;
  const Finding *Previous = nullptr;
  std::set<Location> Causes;
  for (const Finding &Found : Run.Findings) {
    ++Counts.Findings;
    Counts.Causes += !Found.sharesCause() || Causes.insert(*Found.Cause).second;
    Counts.Fixable += !Found.Fixes.Candidates.empty();
    Counts.FilesWithFindings +=
        !Previous || Previous->Where.File != Found.Where.File;
    Previous = &Found;
  }
  // A file counts once, however many configurations it is analysed in.
  llvm::StringSet<> Requested;
  for (const AnalysedUnit &Unit : Run.Units)
    if (Unit.IsRequested)
      Requested.insert(Unit.Input->File);
  Counts.Analysed = Requested.size();
  for (const std::string &File : Run.Skipped)
    Counts.Skipped += Requested.insert(File).second;
  Counts.Failed = Run.Failures.size();
  return Counts;
}

} // namespace cutidy
