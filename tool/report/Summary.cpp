#include "tool/report/Summary.h"
#include "tool/report/CoverageReport.h"
#include "tool/support/Display.h"

namespace cutidy {

void printFailures(const RunResult &Run, llvm::raw_ostream &Out) {
  for (const FailedUnit &Failed : Run.Failures)
    Out << "cutidy: error: " << displayPath(Failed.File)
        << " was not analysed: " << printable(Failed.Reason) << '\n';
}

void printSummary(const RunResult &Run, bool SuggestFix,
                  llvm::raw_ostream &Out) {
  Totals Counts = totalsOf(Run);
  if (Counts.Findings)
    Out << counted(Counts.Findings, "finding")
        << (Counts.Causes < Counts.Findings
                ? " with " + counted(Counts.Causes, "cause")
                : "")
        << " in " << counted(Counts.FilesWithFindings, "file") << ", "
        << Counts.Fixable << " fixable";
  else
    Out << "No findings";
  Out << "; " << counted(Counts.Analysed + Counts.Skipped, "file")
      << " analysed";
  if (Counts.Failed)
    Out << ", " << Counts.Failed << " not";
  if (!Run.Database.empty())
    Out << ", with the commands in " << displayPath(Run.Database);
  Out << ".\n";
  printCoverage(Run, Out);
  for (const std::string &Remark : Run.Remarks)
    Out << "Note: " << printable(Remark) << ".\n";
  if (SuggestFix && Counts.Fixable)
    Out << "Run again with --fix to apply the fixes, or --diff to see them.\n";
}

} // namespace cutidy
