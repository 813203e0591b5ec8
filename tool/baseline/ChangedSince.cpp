#include "tool/baseline/ChangedSince.h"
#include "tool/baseline/Changes.h"
#include "tool/baseline/Pairing.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace path = llvm::sys::path;
using llvm::StringRef;

namespace cutidy {
namespace {

llvm::StringSet<> filesRead(const Plan &RunPlan, const RunResult &Run) {
  llvm::StringSet<> Files;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(RunPlan.Units, RunPlan.OtherUnits))
    Files.insert(Input.File);
  for (const AnalysedUnit &Unit : Run.Units)
    for (const InputFile &Input : Unit.Result.Inputs)
      Files.insert(Input.Path);
  return Files;
}

/// Makes a unit for a removed file. If an added file has the same name, the
/// file is taken to have moved, and gets that file's command.
TranslationUnit unitForRemovedFile(StringRef File, const Plan &RunPlan,
                                   const Changes &Since) {
  auto Moved = llvm::find_if(RunPlan.Units, [&](const TranslationUnit &Other) {
    return Other.Origin == CommandOrigin::Database &&
           Since.Added.contains(Other.File) &&
           path::filename(Other.File) == path::filename(File);
  });
  TranslationUnit Unit =
      Moved == RunPlan.Units.end() ? RunPlan.InferUnit(File) : *Moved;
  Unit.File = Unit.Command.File = File;
  Unit.Configurations.clear();
  if (!llvm::sys::fs::is_directory(Unit.Directory))
    Unit.Directory = RunPlan.Root;
  // Its headers may have been removed too, so their folders are searched last.
  std::set<StringRef> Folders;
  for (const std::string &Removed : Since.Removed)
    if (kindOfFile(Removed) != FileKind::Source)
      Folders.insert(path::parent_path(Removed));
  for (StringRef Folder : Folders)
    Unit.Command.Flags.insert(Unit.Command.Flags.begin(),
                              {Flag::AfterFolder, Folder.str()});
  return Unit;
}

} // namespace

llvm::Expected<llvm::BitVector> findingsKnownAt(const Repository &Git,
                                                StringRef Commit, Engine &Eng,
                                                RunResult &Run) {
  if (Run.Findings.empty())
    return llvm::BitVector();
  const Plan &RunPlan = Eng.plan();
  llvm::Expected<Changes> Since =
      changesSince(Git, Commit, filesRead(RunPlan, Run));
  if (!Since)
    return Since.takeError();

  // An overlay cannot delete a file, so an added unit is made empty instead.
  Overlay OldTexts = Since->Before;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(RunPlan.Units, RunPlan.OtherUnits))
    if (Since->Added.contains(Input.File))
      OldTexts[Input.File] = "";
  if (OldTexts.empty())
    return pairFindings(Run, Run, *Since);
  // Code may have moved out of files that the current run does not report on,
  // so the earlier run also reports on removed and changed ones.
  Eng.rescan(OldTexts);
  std::vector<TranslationUnit> ExtraUnits;
  for (const std::string &File : Since->Removed)
    if (kindOfFile(File) == FileKind::Source && isWithin(File, RunPlan.Root))
      ExtraUnits.push_back(unitForRemovedFile(File, RunPlan, *Since));
  for (const TranslationUnit &Input : RunPlan.OtherUnits)
    if (Since->Before.contains(Input.File))
      ExtraUnits.push_back(Input);

  llvm::Expected<RunResult> Earlier = Eng.run(OldTexts, ExtraUnits);
  if (!Earlier)
    return Earlier.takeError();
  for (const FailedUnit &Failed : Earlier->Failures)
    Run.Remarks.push_back("the earlier text of " + displayPath(Failed.File) +
                          " was not analysed (" + Failed.Reason +
                          "), so its findings count as new");
  return pairFindings(*Earlier, Run, *Since);
}

} // namespace cutidy
