#include "tool/cli/Compdb.h"
#include "tool/cli/ClangDatabase.h"
#include "tool/report/CoverageReport.h"
#include "tool/support/Display.h"

namespace cutidy {

llvm::Error printCompdb(const CommandLine &Given, llvm::raw_ostream &Out) {
  llvm::Expected<std::unique_ptr<Engine>> Project = Engine::create(Given.Run);
  if (!Project)
    return Project.takeError();
  const Plan &Work = (*Project)->plan();
  if (Given.Verbose)
    for (const TranslationUnit &Input : Work.Units)
      printUnknownOptions(Input, llvm::errs());
  if (!Given.Quiet)
    for (const std::string &Remark : Work.Remarks)
      llvm::errs() << "Note: " << printable(Remark) << ".\n";
  return printClangDatabase(Work, Given.Run.CacheFolder, Out);
}

} // namespace cutidy
