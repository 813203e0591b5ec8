#include "tool/baseline/KnownFindings.h"
#include "tool/cli/CommandLine.h"
#include "tool/cli/Compdb.h"
#include "tool/cli/Fix.h"
#include "tool/cli/Help.h"
#include "tool/cli/Output.h"
#include "tool/cli/Report.h"
#include "tool/engine/Engine.h"
#include "tool/lsp/Server.h"
#include "tool/report/CoverageReport.h"
#include "tool/report/Progress.h"
#include "tool/report/Summary.h"
#include "tool/rewrite/HeaderWorth.h"
#include "tool/support/Display.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

using namespace cutidy;
using llvm::Error;
using llvm::Expected;

namespace {

enum ExitStatus { Clean = 0, HasFindings = 1, NotShutDown = 1, Untrusted = 2 };

Expected<ExitStatus> fillCache(const CommandLine &Args, Engine &Eng) {
  const CacheStore *Cache = Eng.scheduler().cache();
  if (!Cache)
    return llvm::createStringError("--shard needs a cache; give --cache-dir");
  RunResult Run = Eng.runShard();
  printFailures(Run, llvm::errs());
  if (!Cache->problem().empty())
    return llvm::createStringError(Cache->problem());
  if (!Args.Quiet)
    llvm::errs() << "Put " << counted(Run.Units.size(), "file")
                 << " into the cache. For the report, merge the shards' caches "
                    "and run without --shard.\n";
  return Run.Failures.empty() ? Clean : Untrusted;
}

Expected<ExitStatus> analyseProject(CommandLine Args) {
  if (!Args.Quiet)
    Args.Run.Observer = progressReporter(Args.Verbose);
  if (Args.Run.WillFix)
    Args.Run.RefusesHeader = refusesHeader;
  Expected<std::unique_ptr<Engine>> Eng = Engine::create(Args.Run);
  if (!Eng)
    return Eng.takeError();
  if (Args.Run.Part.Count)
    return fillCache(Args, **Eng);
  KnownFindings Known(**Eng, Args.Run);
  if (Args.WriteBaseline.empty())
    if (Error Problem = Known.load(Args.ChangedSince))
      return Problem;
  Expected<RunResult> Run = (*Eng)->run();
  if (!Run)
    return Run.takeError();
  if (Error Problem = checkOutputIsNoSource(Args.Output, Run->Units))
    return Problem;
  if (Error Problem = Known.removeFrom(*Run))
    return Problem;

  // A patch, unlike a report, does not show why a finding has no fix.
  if (size_t Count = withholdHeaderFixes(**Eng, *Run); Count && Args.Diff)
    Run->Remarks.push_back("the patch leaves out " + counted(Count, "finding") +
                           " that none of the project's checks fits; " +
                           HowToGetHeader.str());
  if (Args.Fix)
    if (Error Problem = applyFixes(**Eng, Known, *Run))
      return Problem;
  if (Error Problem = writeBaseline(Args, *Run))
    return Problem;
  if (Error Problem =
          Args.Diff ? showFixes(Args, **Eng, *Run) : writeReport(Args, *Run))
    return Problem;
  if (Args.Verbose)
    printParseDetails(*Run, llvm::errs());
  printFailures(*Run, llvm::errs());
  if (!Args.Quiet)
    printSummary(*Run, !Args.Fix && !Args.Diff, llvm::errs());
  if (!Run->Failures.empty())
    return Untrusted;
  return Run->Findings.empty() ? Clean : HasFindings;
}

/// Runs one of the commands that only print something.
Error printInformation(const CommandLine &Args, llvm::raw_ostream &Out) {
  switch (Args.Action) {
  case Command::Help:
    printHelp(Out);
    return Error::success();
  case Command::Version:
    printVersion(Out);
    return Error::success();
  case Command::ListChecks:
    return listChecks(Args.Run, Out);
  case Command::Explain:
    return explainCheck(Args.CheckToExplain, Out);
  case Command::Compdb:
    return printCompdb(Args, Out);
  default:
    return llvm::createStringError("this command is not available");
  }
}

Expected<ExitStatus> execute(llvm::ArrayRef<const char *> Arguments) {
  Expected<CommandLine> Args = parseCommandLine(Arguments);
  prepareStandardStreams(Args ? Args->Colours : Colour::Auto);
  if (!Args)
    return Args.takeError();
  if (Error Problem = checkOutputIsNoSource(Args->Output))
    return Problem;
  if (Args->Action == Command::Lsp)
    return lsp::serve(Args->Run) ? Clean : NotShutDown;
  if (Args->Action == Command::Analyse)
    return analyseProject(*Args);
  if (Error Problem = writeOutput(Args->Output, [&](llvm::raw_ostream &Out) {
        return printInformation(*Args, Out);
      }))
    return Problem;
  return Clean;
}

} // namespace

int main(int Argc, const char **Argv) {
  Expected<ExitStatus> Status =
      execute(llvm::ArrayRef(Argv, Argc).drop_front());
  if (!Status)
    llvm::errs() << "cutidy: error: "
                 << printable(llvm::toString(Status.takeError())) << '\n';
  // A failed write to standard error cannot be reported, and would make the
  // stream's destructor abort.
  llvm::errs().clear_error();
  return Status ? *Status : Untrusted;
}
