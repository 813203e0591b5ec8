#include "tool/engine/PlanRemarks.h"

#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using llvm::StringRef;

namespace cutidy {

static void remarkOnGuessedMacros(RunResult &Run) {
  std::set<StringRef> Files;
  std::set<std::string> Flags;
  for (const AnalysedUnit &Unit : Run.Units)
    for (const std::string &Macro : Unit.Input->GuessedMacros)
      if (Unit.IsRequested) {
        Files.insert(Unit.Input->File);
        Flags.insert("-D" + Macro);
      }
  if (!Files.empty())
    Run.Remarks.push_back("GPU code in " + counted(Files.size(), "file") +
                          " was turned on with " + llvm::join(Flags, " ") +
                          "; -- -UNAME leaves it off");
}

static void remarkOnToolkit(const Platform &Gpu, const Toolkit &Installed,
                            RunResult &Run) {
  if (Installed.IsBuiltin)
    Run.Remarks.push_back(llvm::formatv("built-in declarations stood in for "
                                        "the {0} toolkit; {1} names a real one",
                                        Gpu.Name, Gpu.Installation.PathOption));
  if (Installed.Major < Gpu.FirstToKeepLastError)
    Run.Remarks.push_back(llvm::formatv(
        "{0} {1}.{2} was found in {3}; before {0} {4}, each call and launch "
        "overwrites the last error",
        Gpu.Name, Installed.Major, Installed.Minor, Installed.Root,
        Gpu.FirstToKeepLastError));
}

static void remarkOnToolkits(const Plan &RunPlan, RunResult &Run) {
  std::map<PlatformId, const Toolkit *> Used;
  std::set<StringRef> Titles;
  for (const AnalysedUnit &Unit : Run.Units) {
    const CompileCommand &Command = Unit.Input->Command;
    if (!Unit.IsRequested)
      continue;
    if (!Unit.Result.Coverage.Files.empty())
      Used[Command.Gpu] = &Command.Installed;
    if (!Command.Installed.IsBuiltin)
      Titles.insert(Unit.Result.Coverage.AssumedLibraries.begin(),
                    Unit.Result.Coverage.AssumedLibraries.end());
  }
  if (const CompileCommand &First = RunPlan.Units.front().Command; Used.empty())
    Used[First.Gpu] = &First.Installed;
  for (auto [Gpu, Installed] : Used)
    remarkOnToolkit(platform(Gpu), *Installed, Run);
  if (!Titles.empty())
    Run.Remarks.push_back("built-in declarations stood in for the headers of " +
                          llvm::join(Titles, ", "));
}

void remarkOnPlan(const Plan &RunPlan,
                  llvm::function_ref<bool(StringRef)> IsExcluded,
                  DependencyScanner &Scanner, RunResult &Run) {
  remarkOnGuessedMacros(Run);
  remarkOnToolkits(RunPlan, Run);

  // This maps each file of the project that was read to whether it only ever
  // was as a system header.
  std::map<StringRef, bool> IsSystem;
  for (const AnalysedUnit &Unit : Run.Units)
    for (const InputFile &Input : Unit.Result.Inputs)
      if (Unit.IsRequested && isWithin(Input.Path, Run.Root))
        IsSystem.try_emplace(Input.Path, true).first->second &= Input.IsSystem;
  auto HasSites = [&](StringRef File) {
    const ScannedFile *Scanned =
        IsExcluded(File) ? nullptr : Scanner.fileAt(File);
    return Scanned && !Scanned->sites().empty();
  };
  auto Remark = [&](llvm::ArrayRef<std::string> Files, StringRef Why) {
    if (!Files.empty())
      Run.Remarks.push_back("GPU code was not analysed in " +
                            counted(Files.size(), "file") + " " + Why.str() +
                            ": " + abbreviatedList(Files, displayPath) +
                            "; name files or folders to analyse them");
  };

  auto Unread = [&](std::vector<std::string> Files) {
    llvm::erase_if(Files, [&](const std::string &File) {
      return IsSystem.contains(File) || !HasSites(File);
    });
    return Files;
  };
  Remark(Unread(RunPlan.Omitted), "that the database omits");
  Remark(Unread(RunPlan.Translated), "generated from other sources");

  std::vector<std::string> SystemHeaders;
  for (auto [File, IsOnlySystem] : IsSystem)
    if (IsOnlySystem && HasSites(File))
      SystemHeaders.emplace_back(File);
  // The root may also hold installed environments and downloaded dependencies.
  if (!SystemHeaders.empty())
    llvm::erase_if(SystemHeaders, [Listed = listSources(Run.Root).Files](
                                      const std::string &File) {
      return !llvm::binary_search(Listed, File);
    });
  Remark(SystemHeaders, "read only as system headers");
}

} // namespace cutidy
