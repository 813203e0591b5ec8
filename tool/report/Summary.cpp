#include "tool/report/Summary.h"
#include "tool/report/Terminal.h"
#include "tool/report/Unseen.h"

namespace cutidy {

void printFailures(const Outcome &Run, llvm::raw_ostream &Out) {
  for (const FailedUnit &Failed : Run.Failures)
    Out << "cutidy: error: " << displayPath(Failed.File)
        << " was not analysed: " << printable(Failed.Reason) << '\n';
}

void printSummary(const Outcome &Run, bool SuggestFix, llvm::raw_ostream &Out) {
  Totals Sum = totalsOf(Run);
  Out << counted(Sum.Findings, "finding") << "; "
      << counted(Sum.Analysed, "file") << " analysed.\n";
  printCoverage(Run, Out);
  for (const std::string &Remark : Run.Remarks)
    Out << "Note: " << printable(Remark) << ".\n";
  if (SuggestFix && Sum.Fixable)
    Out << "Run again with --fix to apply the fixes, or --diff to see them.\n";
}

} // namespace cutidy
