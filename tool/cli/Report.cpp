#include "tool/cli/Report.h"
#include "tool/baseline/KnownFindings.h"
#include "tool/cli/Output.h"
#include "tool/report/CodeHosts.h"
#include "tool/report/Json.h"
#include "tool/report/Sarif.h"
#include "tool/report/Statistics.h"
#include "tool/report/Text.h"
#include "tool/support/Display.h"
#include "tool/support/Git.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::Error;

namespace cutidy {

Error writeBaseline(const CommandLine &Given, RunResult &Run) {
  if (Given.WriteBaseline.empty())
    return Error::success();
  if (!Run.Failures.empty()) {
    Run.Remarks.emplace_back(
        "no baseline was written, as not every file was analysed");
    return Error::success();
  }
  llvm::Expected<Baseline> Accepted =
      updatedBaseline(Given.WriteBaseline, Run, Given.Run);
  if (!Accepted)
    return Accepted.takeError();
  Run.Known = Run.Findings.size();
  Run.Findings.clear();
  Run.Remarks.push_back("accepted " + counted(Run.Known, "finding") + " in " +
                        Given.WriteBaseline +
                        "; commit it, and name it with --baseline or in "
                        ".cutidy.yaml");
  return writeOutput(Given.WriteBaseline, [&](llvm::raw_ostream &Out) {
    printBaseline(*Accepted, Out);
    return Error::success();
  });
}

static void print(const CommandLine &Given, const RunResult &Run,
                  llvm::raw_ostream &Out) {
  // GitHub and GitLab expect paths from the top of the checkout.
  llvm::StringRef Base = findCheckout(Run.Root);
  if (Base.empty() || !Given.Run.Root.empty())
    Base = Run.Root;
  switch (Given.Report) {
  case Format::Text:
    return Given.Statistics ? printStatistics(Run, Out) : printText(Run, Out);
  case Format::Json:
    return printJson(Run, Given.Statistics, Out);
  case Format::Sarif:
    printSarif(Run, Base, Out);
    break;
  case Format::GitHub:
    printGitHub(Run, Base, Out);
    break;
  case Format::GitLab:
    printGitLab(Run, Base, Out);
    break;
  }
  // These formats have no place for it.
  if (Given.Statistics)
    printStatistics(Run, llvm::errs());
}

Error writeReport(const CommandLine &Given, RunResult &Run) {
  if (Given.Report == Format::Sarif && Run.Findings.size() > MaxSarifResults)
    Run.Remarks.push_back(llvm::formatv(
        "the report holds the first {0} of {1} findings, as GitHub takes no "
        "more; JSON has no limit",
        MaxSarifResults, Run.Findings.size()));
  return writeOutput(Given.Output, [&](llvm::raw_ostream &Out) {
    print(Given, Run, Out);
    return Error::success();
  });
}

} // namespace cutidy
