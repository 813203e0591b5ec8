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
#include "llvm/Support/raw_ostream.h"

using llvm::Error;

namespace cutidy {

Error writeBaseline(const CommandLine &Args, RunResult &Run) {
  if (Args.WriteBaseline.empty())
    return Error::success();
  if (!Run.Failures.empty()) {
    Run.Remarks.emplace_back(
        "no baseline was written, as not every file was analysed");
    return Error::success();
  }
  llvm::Expected<Baseline> Accepted =
      updatedBaseline(Args.WriteBaseline, Run, Args.Run);
  if (!Accepted)
    return Accepted.takeError();
  Run.KnownCount = Run.Findings.size();
  Run.Findings.clear();
  Run.Remarks.push_back("accepted " + counted(Run.KnownCount, "finding") +
                        " in " + Args.WriteBaseline +
                        "; commit it, and name it with --baseline or in "
                        ".cutidy.yaml");
  return writeOutput(Args.WriteBaseline, [&](llvm::raw_ostream &Out) {
    printBaseline(*Accepted, Out);
    return Error::success();
  });
}

static void print(const CommandLine &Args, const RunResult &Run,
                  llvm::raw_ostream &Out) {
  // GitHub and GitLab expect paths from the top of the checkout.
  llvm::StringRef Base = findCheckout(Run.Root);
  if (Base.empty() || !Args.Run.Root.empty())
    Base = Run.Root;
  switch (Args.Report) {
  case Format::Text:
    return Args.Statistics ? printStatistics(Run, Out) : printText(Run, Out);
  case Format::Json:
    return printJson(Run, Args.Statistics, Out);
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
  // These formats cannot hold statistics, which go to standard error instead.
  if (Args.Statistics)
    printStatistics(Run, llvm::errs());
}

Error writeReport(const CommandLine &Args, RunResult &Run) {
  if (Args.Report == Format::Sarif && Run.Findings.size() > MaxSarifResults)
    Run.Remarks.push_back(llvm::formatv(
        "the report holds the first {0} of {1} findings, as GitHub takes no "
        "more; JSON has no limit",
        MaxSarifResults, Run.Findings.size()));
  return writeOutput(Args.Output, [&](llvm::raw_ostream &Out) {
    print(Args, Run, Out);
    return Error::success();
  });
}

} // namespace cutidy
