#include "tool/cli/Compdb.h"
#include "tool/cli/ClangDatabase.h"
#include "tool/report/CoverageReport.h"
#include "tool/support/Display.h"
#include <memory>

namespace cutidy {

llvm::Error printCompdb(const CommandLine &Args, llvm::raw_ostream &Out) {
  llvm::Expected<std::unique_ptr<Engine>> Eng = Engine::create(Args.Run);
  if (!Eng)
    return Eng.takeError();
  const Plan &RunPlan = (*Eng)->plan();
  if (Args.Verbose)
    for (const TranslationUnit &Input : RunPlan.Units)
      printUnknownOptions(Input, llvm::errs());
  if (!Args.Quiet)
    for (const std::string &Remark : RunPlan.Remarks)
      llvm::errs() << "Note: " << printable(Remark) << ".\n";
  return printClangDatabase(RunPlan, Args.Run.CacheFolder, Out);
}

} // namespace cutidy
