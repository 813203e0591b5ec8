#include "tool/engine/PlanRemarks.h"

#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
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

static void remarkOnBuiltinDeclarations(const Plan &RunPlan, RunResult &Run) {
  const CompileCommand &Command = RunPlan.Units.front().Command;
  if (Command.Installed.IsBuiltin) {
    Run.Remarks.push_back("built-in declarations stood in for the " +
                          platform(Command.Gpu).Name.str() +
                          " toolkit; --cuda-path names a real one");
    return;
  }
  std::set<StringRef> Titles;
  for (const AnalysedUnit &Unit : Run.Units)
    if (Unit.IsRequested)
      Titles.insert(Unit.Result.Coverage.AssumedLibraries.begin(),
                    Unit.Result.Coverage.AssumedLibraries.end());
  if (!Titles.empty())
    Run.Remarks.push_back("built-in declarations stood in for the headers of " +
                          llvm::join(Titles, ", "));
}

void remarkOnPlan(const Plan &RunPlan,
                  llvm::function_ref<bool(StringRef)> IsExcluded,
                  DependencyScanner &Scanner, RunResult &Run) {
  remarkOnGuessedMacros(Run);
  remarkOnBuiltinDeclarations(RunPlan, Run);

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

  std::vector<std::string> Omitted, SystemHeaders;
  for (const std::string &File : RunPlan.Omitted)
    if (!IsSystem.contains(File) && HasSites(File))
      Omitted.push_back(File);
  Remark(Omitted, "that the database omits");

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
