#include "tool/report/Json.h"
#include "tool/baseline/FindingIdentity.h"
#include "tool/report/Statistics.h"
#include "tool/support/Display.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace json = llvm::json;
using llvm::StringRef;

namespace cutidy {
namespace {

constexpr int Version = 1;

/// Writes to a stream, so that members keep their order and the report is never
/// held in memory.
class JsonPrinter {
public:
  JsonPrinter(const RunResult &Run, llvm::raw_ostream &Stream)
      : Run(Run), Out(Stream, /*IndentSize=*/2) {
    if (llvm::sys::fs::real_path(".", WorkingFolder))
      WorkingFolder.clear();
  }

  void print(bool WithStatistics) {
    Out.object([&] {
      Out.attribute("version", Version);
      Out.attributeArray("findings", [&] {
        std::vector<std::string> Fingerprints =
            fingerprintsOf(Run.Findings, Run.Root);
        for (size_t Index = 0; Index < Fingerprints.size(); ++Index)
          Out.object(
              [&] { printFinding(Run.Findings[Index], Fingerprints[Index]); });
      });
      Out.attributeObject("summary", [&] { printTotals(); });
      if (WithStatistics)
        Out.attributeObject("statistics", [&] {
          Statistics Counts = statisticsOf(Run);
          printTallies("checks", Counts.ByCheck);
          printTallies("callees", Counts.ByCallee);
        });
    });
  }

private:
  std::string reportedPath(StringRef File) const {
    return unicodePath(relativePath(File, WorkingFolder));
  }

  void printLocation(const Location &Where) {
    if (Where.Line == 0)
      return;
    Out.attribute("file", reportedPath(Where.File));
    Out.attribute("line", Where.Line);
    Out.attribute("column", Where.Column);
  }

  void printFinding(const Finding &Found, StringRef Fingerprint) {
    printLocation(Found.Where);
    Out.attribute("length", Found.Length);
    Out.attribute("check", Found.Check);
    Out.attribute("message", printable(Found.Message));
    Out.attribute("callee", printable(Found.Callee));
    Out.attribute("function", printable(Found.Function));
    Out.attribute("fingerprint", Fingerprint);
    Out.attributeArray("notes", [&] {
      for (const Note &Step : Found.Notes)
        Out.object([&] {
          printLocation(Step.Where);
          Out.attribute("message", printable(Step.Message));
        });
    });
    if (const Fix *Chosen = Found.Fixes.chosenInPlace()) {
      Out.attributeObject("fix", [&] { printFix(*Chosen); });
      return;
    }
    // Scripts apply "fix" to the finding's own file, once for each finding.
    Out.attribute("fix", nullptr);
    if (const Fix *Chosen = Found.Fixes.chosen()) {
      Out.attribute("why_no_fix",
                    "the fix is in the definition of a macro; see macro_fix");
      Out.attributeObject("macro_fix", [&] {
        Out.attribute("file", reportedPath(Chosen->MacroFile));
        printFix(*Chosen);
      });
    } else if (!Found.Fixes.WhyNone.empty()) {
      Out.attribute("why_no_fix", printable(Found.Fixes.WhyNone));
    }
  }

  void printFix(const Fix &Proposed) {
    Out.attribute("description", printable(Proposed.Description));
    Out.attribute("needs_runtime_header", Proposed.NeedsRuntimeHeader);
    Out.attributeArray("edits", [&] {
      for (const Edit &Change : Proposed.Edits)
        Out.object([&] {
          Out.attribute("offset", Change.Offset);
          Out.attribute("length", Change.Length);
          if (json::isUTF8(Change.Text))
            Out.attribute("text", Change.Text);
          else
            Out.attribute("base64", llvm::encodeBase64(Change.Text));
        });
    });
  }

  void printSites(StringRef Name, const SiteCount &Count) {
    Out.attributeObject(Name, [&] {
      Out.attribute("launches", Count.Launches);
      Out.attribute("calls", Count.Calls);
    });
  }

  void printTotals() {
    Totals Counts = totalsOf(Run);
    Out.attribute("findings", Counts.Findings);
    Out.attribute("fixable", Counts.Fixable);
    Out.attribute("known", Run.KnownCount);
    Out.attribute("stale_baseline_entries", Run.StaleEntries);
    Out.attribute("files_with_findings", Counts.FilesWithFindings);
    Out.attribute("files_analysed", Counts.Analysed);
    Out.attribute("files_skipped", Counts.Skipped);
    Out.attribute("files_with_errors", Run.Coverage.UnitsWithErrors);
    printSites("seen", Run.Coverage.Seen);
    printSites("missed", Run.Coverage.Missed);
    printSites("inactive", Run.Coverage.Inactive);
    Out.attributeArray("failures", [&] {
      for (const FailedUnit &Failed : Run.Failures)
        Out.object([&] {
          Out.attribute("file", reportedPath(Failed.File));
          Out.attribute("reason", printable(Failed.Reason));
        });
    });
    Out.attributeArray("remarks", [&] {
      for (const std::string &Remark : Run.Remarks)
        Out.value(printable(Remark));
    });
  }

  void printTallies(StringRef Name, llvm::ArrayRef<Tally> Rows) {
    Out.attributeObject(Name, [&] {
      for (const Tally &Row : Rows)
        Out.attribute(Row.Name, Row.Findings);
    });
  }

  const RunResult &Run;
  json::OStream Out;
  llvm::SmallString<256> WorkingFolder;
};

} // namespace

void printJson(const RunResult &Run, bool WithStatistics,
               llvm::raw_ostream &Out) {
  JsonPrinter(Run, Out).print(WithStatistics);
  Out << '\n';
}

} // namespace cutidy
