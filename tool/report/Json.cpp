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

/// Streams, so that members keep their order and no copy of the run is made.
class JsonPrinter {
public:
  JsonPrinter(const RunResult &Run, llvm::raw_ostream &Stream)
      : Run(Run), Out(Stream, /*IndentSize=*/2) {
    if (llvm::sys::fs::real_path(".", Here))
      Here.clear();
  }

  void print(bool WithStatistics) {
    Out.object([&] {
      Out.attribute("version", Version);
      Out.attributeArray("findings", [&] {
        std::vector<std::string> Prints =
            fingerprintsOf(Run.Findings, Run.Root);
        for (size_t Index = 0; Index < Prints.size(); ++Index)
          Out.object([&] { finding(Run.Findings[Index], Prints[Index]); });
      });
      Out.attributeObject("summary", [&] { summary(); });
      if (WithStatistics)
        Out.attributeObject("statistics", [&] {
          Statistics Counts = statisticsOf(Run);
          tallies("checks", Counts.ByCheck);
          tallies("callees", Counts.ByCallee);
        });
    });
  }

private:
  std::string path(StringRef File) const {
    return unicodePath(relativePath(File, Here));
  }

  void place(const Location &Where) {
    if (Where.Line == 0)
      return;
    Out.attribute("file", path(Where.File));
    Out.attribute("line", Where.Line);
    Out.attribute("column", Where.Column);
  }

  void finding(const Finding &Found, StringRef Fingerprint) {
    place(Found.Where);
    Out.attribute("length", Found.Length);
    Out.attribute("check", Found.Check);
    Out.attribute("message", printable(Found.Message));
    Out.attribute("callee", printable(Found.Callee));
    Out.attribute("function", printable(Found.Function));
    Out.attribute("fingerprint", Fingerprint);
    Out.attributeArray("notes", [&] {
      for (const Note &Step : Found.Notes)
        Out.object([&] {
          place(Step.Where);
          Out.attribute("message", printable(Step.Message));
        });
    });
    if (!Found.Fixes.Candidates.empty()) {
      Out.attributeObject("fix", [&] { fix(Found.Fixes.Candidates.front()); });
      return;
    }
    Out.attribute("fix", nullptr);
    if (!Found.Fixes.WhyNone.empty())
      Out.attribute("why_no_fix", printable(Found.Fixes.WhyNone));
  }

  void fix(const Fix &Mend) {
    Out.attribute("description", printable(Mend.Description));
    Out.attribute("needs_runtime_header", Mend.NeedsRuntimeHeader);
    Out.attributeArray("edits", [&] {
      for (const Edit &Change : Mend.Edits)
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

  void sites(StringRef Name, const SiteCount &Count) {
    Out.attributeObject(Name, [&] {
      Out.attribute("launches", Count.Launches);
      Out.attribute("calls", Count.Calls);
    });
  }

  void summary() {
    Totals Sum = totalsOf(Run);
    Out.attribute("findings", Sum.Findings);
    Out.attribute("fixable", Sum.Fixable);
    Out.attribute("known", Run.Known);
    Out.attribute("stale_baseline_entries", Run.StaleEntries);
    Out.attribute("files_with_findings", Sum.FilesWithFindings);
    Out.attribute("files_analysed", Sum.Analysed);
    Out.attribute("files_skipped", Sum.Skipped);
    Out.attribute("files_with_errors", Run.Coverage.UnitsWithErrors);
    sites("seen", Run.Coverage.Seen);
    sites("missed", Run.Coverage.Missed);
    sites("inactive", Run.Coverage.Inactive);
    Out.attributeArray("failures", [&] {
      for (const FailedUnit &Failed : Run.Failures)
        Out.object([&] {
          Out.attribute("file", path(Failed.File));
          Out.attribute("reason", printable(Failed.Reason));
        });
    });
    Out.attributeArray("remarks", [&] {
      for (const std::string &Remark : Run.Remarks)
        Out.value(printable(Remark));
    });
  }

  void tallies(StringRef Name, llvm::ArrayRef<Tally> Rows) {
    Out.attributeObject(Name, [&] {
      for (const Tally &Row : Rows)
        Out.attribute(Row.Name, Row.Findings);
    });
  }

  const RunResult &Run;
  json::OStream Out;
  llvm::SmallString<256> Here;
};

} // namespace

void printJson(const RunResult &Run, bool WithStatistics,
               llvm::raw_ostream &Out) {
  JsonPrinter(Run, Out).print(WithStatistics);
  Out << '\n';
}

} // namespace cutidy
