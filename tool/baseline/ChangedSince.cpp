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

/// Returns the unit of the file that the removed \p File has moved to, if any.
const TranslationUnit *movedUnitOf(StringRef File, const Plan &RunPlan,
                                   const Changes &Since) {
  auto Found = llvm::find_if(RunPlan.Units, [&](const TranslationUnit &Unit) {
    return Since.Moved.lookup(Unit.File) == File;
  });
  return Found == RunPlan.Units.end() ? nullptr : &*Found;
}

TranslationUnit unitForRemovedFile(StringRef File, const Plan &RunPlan,
                                   const Changes &Since) {
  const TranslationUnit *Moved = movedUnitOf(File, RunPlan, Since);
  TranslationUnit Unit = Moved && Moved->Origin == CommandOrigin::Database
                             ? *Moved
                             : RunPlan.InferUnit(File);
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
      changesSince(Git, Commit, RunPlan.Root, filesRead(RunPlan, Run));
  if (!Since)
    return Since.takeError();

  if (!Since->Filtered.empty())
    Run.Remarks.push_back("earlier findings may count as new in " +
                          abbreviatedList(Since->Filtered, displayPath) +
                          ", as cutidy does not run the filters of git");

  const Overlay &OldTexts = Since->Before;
  if (OldTexts.empty() && OldTexts.Hidden.empty() && OldTexts.Links.empty())
    return pairFindings(Run, Run, *Since);
  // Code may have moved out of files that the current run does not report on,
  // so the earlier run also reports on removed and changed ones.
  Eng.rescan(OldTexts);
  std::vector<TranslationUnit> ExtraUnits;
  for (const std::string &File : Since->Removed)
    if (isWithin(File, RunPlan.Root) && (kindOfFile(File) == FileKind::Source ||
                                         movedUnitOf(File, RunPlan, *Since)))
      ExtraUnits.push_back(unitForRemovedFile(File, RunPlan, *Since));
  for (const TranslationUnit &Input : RunPlan.OtherUnits)
    if (Since->Before.contains(Input.File))
      ExtraUnits.push_back(Input);

  llvm::Expected<RunResult> Earlier = Eng.run(OldTexts, ExtraUnits);
  // Fixes are planned on the current text.
  Eng.rescan({});
  if (!Earlier)
    return Earlier.takeError();
  for (const FailedUnit &Failed : Earlier->Failures)
    Run.Remarks.push_back("the earlier text of " + displayPath(Failed.File) +
                          " was not analysed (" + Failed.Reason +
                          "), so its findings count as new");
  return pairFindings(*Earlier, Run, *Since);
}

} // namespace cutidy
