#include "tool/report/CoverageReport.h"
#include "tool/support/Display.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::raw_ostream;

namespace cutidy {

constexpr size_t MaxErrorsShown = 10;

static std::string describe(const SiteCount &Count) {
  std::string Launches = counted(Count.Launches, "launch", "launches");
  std::string Calls = counted(Count.Calls, "GPU call");
  if (!Count.Launches != !Count.Calls)
    return Count.Launches ? Launches : Calls;
  return Launches + " and " + Calls;
}

static void printInactive(const CoverageSummary &Coverage, raw_ostream &Out) {
  if (Coverage.Inactive.total())
    Out << "Not seen: " << describe(Coverage.Inactive)
        << " in inactive #if branches.\n";
  for (const auto &[Guard, Count] :
       ArrayRef(Coverage.Guards).take_front(MaxNamed))
    Out << "  " << describe(Count) << (Count.total() == 1 ? " is" : " are")
        << " behind " << printable(Guard.Directive)
        << (Guard.Flag.empty() ? "" : ": add -- " + printable(Guard.Flag))
        << '\n';
  if (!Coverage.NeverIncluded.empty())
    Out << "Not seen: " << counted(Coverage.NeverIncluded.size(), "file")
        << " that only inactive #if branches include: "
        << abbreviatedList(Coverage.NeverIncluded, displayPath)
        << ". Name a file to analyse it alone.\n";
}

void printCoverage(const RunResult &Run, raw_ostream &Out) {
  const CoverageSummary &Coverage = Run.Coverage;
  Out << "Seen: " << describe(Coverage.Seen) << ".\n";
  if (Coverage.Missed.total())
    Out << "Not seen: " << describe(Coverage.Missed)
        << " that the compiler could not make out.\n";
  printInactive(Coverage, Out);
  if (Coverage.UnitsWithErrors)
    Out << "Compiler errors in " << counted(Coverage.UnitsWithErrors, "file")
        << "; --verbose shows them.\n";
  if (!Coverage.MissingHeaders.empty())
    Out << "  Not found: "
        << abbreviatedList(Coverage.MissingHeaders, printable)
        << "; add -- -I DIR\n";
}

void printUnknownOptions(const TranslationUnit &Input, raw_ostream &Out) {
  if (!Input.UnknownOptions.empty())
    Out << displayPath(Input.File) << ": unknown options were ignored: "
        << printable(llvm::join(Input.UnknownOptions, " ")) << '\n';
}

void printParseDetails(const RunResult &Run, raw_ostream &Out) {
  for (const AnalysedUnit &Unit : Run.Units) {
    if (!Unit.IsRequested)
      continue;
    printUnknownOptions(*Unit.Input, Out);
    const UnitCoverage &Coverage = Unit.Result.Coverage;
    if (Coverage.Errors)
      Out << displayPath(Unit.Input->File) << ": "
          << counted(Coverage.Errors, "compiler error")
          << (Coverage.Errors > MaxErrorsShown ? ", beginning with" : "")
          << ":\n";
    for (const auto &[Where, Message] :
         ArrayRef(Coverage.FirstErrors).take_front(MaxErrorsShown)) {
      Out << "  ";
      if (!Where.File.empty())
        Out << displayPath(Where.File) << ':' << Where.Line << ':'
            << Where.Column << ": ";
      Out << printable(Message) << '\n';
    }
  }
}

} // namespace cutidy
