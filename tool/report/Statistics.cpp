#include "tool/report/Statistics.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <tuple>

namespace cutidy {

static std::vector<Tally> tally(const RunResult &Run,
                                std::string Finding::*Field) {
  std::map<std::string, Tally> ByName;
  for (const Finding &Found : Run.Findings) {
    std::string Name =
        (Found.*Field).empty() ? "(no call)" : printable(Found.*Field);
    Tally &Row = ByName[Name];
    Row.Name = Name;
    ++Row.Findings;
    Row.Fixable += !Found.Fixes.Candidates.empty();
  }
  std::vector<Tally> Rows;
  llvm::append_range(Rows, llvm::make_second_range(ByName));
  llvm::sort(Rows, [](const Tally &Left, const Tally &Right) {
    return std::tie(Right.Findings, Left.Name) <
           std::tie(Left.Findings, Right.Name);
  });
  return Rows;
}

Statistics statisticsOf(const RunResult &Run) {
  return {tally(Run, &Finding::Check), tally(Run, &Finding::Callee)};
}

static void printTable(llvm::StringRef Heading, llvm::ArrayRef<Tally> Rows,
                       llvm::raw_ostream &Out) {
  Out << "findings  fixable  " << Heading << '\n';
  for (const Tally &Row : Rows)
    Out << llvm::formatv("{0,8} {1,8}  {2}\n", Row.Findings, Row.Fixable,
                         Row.Name);
}

void printStatistics(const RunResult &Run, llvm::raw_ostream &Out) {
  if (Run.Findings.empty())
    return;
  Statistics Counts = statisticsOf(Run);
  printTable("check", Counts.ByCheck, Out);
  Out << '\n';
  printTable("function called", Counts.ByCallee, Out);
}

} // namespace cutidy
