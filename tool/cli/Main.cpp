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
#include "tool/support/Display.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

using namespace cutidy;
using llvm::Error;
using llvm::Expected;

namespace {

enum ExitStatus { Clean = 0, HasFindings = 1, NotShutDown = 1, Untrusted = 2 };

Expected<ExitStatus> fillCache(const CommandLine &Given, Engine &Project) {
  const CacheStore *Cache = Project.scheduler().cache();
  if (!Cache)
    return llvm::createStringError("--shard needs a cache; give --cache-dir");
  RunResult Run = Project.runShard();
  printFailures(Run, llvm::errs());
  if (!Cache->problem().empty())
    return llvm::createStringError(Cache->problem());
  if (!Given.Quiet)
    llvm::errs() << "Put " << counted(Run.Units.size(), "file")
                 << " into the cache. For the report, merge the shards' caches "
                    "and run without --shard.\n";
  return Run.Failures.empty() ? Clean : Untrusted;
}

Expected<ExitStatus> analyseProject(CommandLine Given) {
  if (!Given.Quiet)
    Given.Run.Observer = progressReporter(Given.Verbose);
  Expected<std::unique_ptr<Engine>> Project = Engine::create(Given.Run);
  if (!Project)
    return Project.takeError();
  if (Given.Run.Part.Count)
    return fillCache(Given, **Project);
  KnownFindings Known(**Project, Given.Run);
  if (Given.WriteBaseline.empty())
    if (Error Problem = Known.load(Given.ChangedSince))
      return Problem;
  Expected<RunResult> Run = (*Project)->run();
  if (!Run)
    return Run.takeError();
  if (Error Problem = Known.removeFrom(*Run))
    return Problem;

  if (Given.Fix)
    if (Error Problem = applyFixes(**Project, Known, *Run))
      return Problem;
  if (Error Problem = writeBaseline(Given, *Run))
    return Problem;
  if (Error Problem = Given.Diff ? showFixes(Given, **Project, *Run)
                                 : writeReport(Given, *Run))
    return Problem;
  if (Given.Verbose)
    printParseDetails(*Run, llvm::errs());
  printFailures(*Run, llvm::errs());
  if (!Given.Quiet)
    printSummary(*Run, !Given.Fix && !Given.Diff, llvm::errs());
  if (!Run->Failures.empty())
    return Untrusted;
  return Run->Findings.empty() ? Clean : HasFindings;
}

/// The commands that only print something.
Error inform(const CommandLine &Given, llvm::raw_ostream &Out) {
  switch (Given.Action) {
  case Command::Help:
    printHelp(Out);
    return Error::success();
  case Command::Version:
    printVersion(Out);
    return Error::success();
  case Command::ListChecks:
    return listChecks(Given.Run, Out);
  case Command::Explain:
    return explainCheck(Given.Topic, Out);
  case Command::Compdb:
    return printCompdb(Given, Out);
  default:
    return llvm::createStringError("this command is not available");
  }
}

Expected<ExitStatus> execute(llvm::ArrayRef<const char *> Arguments) {
  Expected<CommandLine> Given = parseCommandLine(Arguments);
  prepareStandardStreams(Given ? Given->Colours : Colour::Auto);
  if (!Given)
    return Given.takeError();
  if (Given->Action == Command::Lsp)
    return lsp::serve(Given->Run) ? Clean : NotShutDown;
  if (Given->Action == Command::Analyse)
    return analyseProject(*Given);
  if (Error Problem = writeOutput(Given->Output, [&](llvm::raw_ostream &Out) {
        return inform(*Given, Out);
      }))
    return Problem;
  return Clean;
}

} // namespace

int main(int Count, const char **Words) {
  Expected<ExitStatus> Status =
      execute(llvm::ArrayRef(Words, Count).drop_front());
  if (!Status)
    llvm::errs() << "cutidy: error: "
                 << printable(llvm::toString(Status.takeError())) << '\n';
  // With standard error gone there is nobody left to tell.
  llvm::errs().clear_error();
  return Status ? *Status : Untrusted;
}
