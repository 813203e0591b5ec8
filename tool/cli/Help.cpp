#include "tool/cli/Help.h"
#include "checks/Registry.h"
#include "tool/cli/CommandLine.h"
#include "tool/project/config/CheckSelection.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy {

void printHelp(llvm::raw_ostream &Out) {
  Out << R"(cutidy finds and fixes the places where a GPU error can be lost.

Usage: cutidy [options] [path...] [-- compiler flags]
       cutidy lsp              run the language server
       cutidy compdb [-p DIR]  print the compile database as Clang needs it

Examples:
  cutidy                       check everything under this folder
  cutidy -p build --fix        fix all that a CMake project compiles
  cutidy blur.cu -- -Iinclude  check one file, with nvcc's or Clang's flags
  cutidy --changed-since main  report only what this branch brought in
)";
  for (const OptionInfo &Option : allOptions()) {
    if (!Option.Heading.empty())
      Out << '\n' << Option.Heading << ":\n";
    Out << llvm::formatv("  {0,-24} {1}\n",
                         (Option.Name + " " + Option.Value).str(), Option.Help);
  }
  Out << R"(
Lasting settings go in .cutidy.yaml, with keys named after the options.
Exit status: 0 for no findings, 1 for findings, 2 if the run can't be trusted.
)";
}

void printVersion(llvm::raw_ostream &Out) {
  Out << "cutidy " CUTIDY_VERSION " (Clang " CLANG_VERSION_STRING ")\n";
}

llvm::Error listChecks(const RunOptions &Options, llvm::raw_ostream &Out) {
  std::string FirstPath = Options.Paths.empty() ? "." : Options.Paths.front();
  llvm::SmallString<256> Path;
  if (std::error_code Failure = llvm::sys::fs::real_path(FirstPath, Path))
    return llvm::createFileError(FirstPath, Failure);
  ConfigTree Config(Options.Overrides, Path);
  llvm::Expected<const EffectiveConfig &> FolderConfig = Config.ofFolder(Path);
  if (!FolderConfig)
    return FolderConfig.takeError();
  for (const CheckInfo &Check : allChecks())
    Out << llvm::formatv(
        "{0,-29} {1,-4} {2}\n", Check.Name,
        llvm::is_contained(FolderConfig->Analysis.Checks, Check.Name) ? "on"
                                                                      : "off",
        Check.Summary);
  return llvm::Error::success();
}

llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out) {
  const CheckInfo *Check = findCheck(Name);
  if (!Check)
    return unknownCheck(Name);
  Out << Check->page();
  return llvm::Error::success();
}

} // namespace cutidy
