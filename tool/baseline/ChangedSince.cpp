#include "tool/baseline/ChangedSince.h"
#include "tool/baseline/Changes.h"
#include "tool/baseline/Pairing.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace path = llvm::sys::path;
using llvm::StringRef;

namespace cutidy {
namespace {

llvm::StringSet<> filesRead(const Plan &Work, const RunResult &Run) {
  llvm::StringSet<> Files;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(Work.Units, Work.OtherUnits))
    Files.insert(Input.File);
  for (const AnalysedUnit &Done : Run.Units)
    for (const InputFile &Input : Done.Result.Inputs)
      Files.insert(Input.Path);
  return Files;
}

/// A unit for a file that is gone. If it has moved, it has kept its flags.
TranslationUnit revive(StringRef File, const Plan &Work, const Changes &Since) {
  auto Heir = llvm::find_if(Work.Units, [&](const TranslationUnit &Other) {
    return Other.Origin == CommandOrigin::Database &&
           Since.Added.contains(Other.File) &&
           path::filename(Other.File) == path::filename(File);
  });
  TranslationUnit Made =
      Heir == Work.Units.end() ? Work.InferUnit(File) : *Heir;
  Made.File = Made.Command.File = File;
  Made.Configurations.clear();
  if (!llvm::sys::fs::is_directory(Made.Directory))
    Made.Directory = Work.Root;
  // The folders of its headers may have gone with it.
  std::set<StringRef> Folders;
  for (const std::string &Gone : Since.Removed)
    if (kindOfFile(Gone) != FileKind::Source)
      Folders.insert(path::parent_path(Gone));
  for (StringRef Folder : Folders)
    Made.Command.Flags.insert(Made.Command.Flags.begin(),
                              {Flag::AfterFolder, Folder.str()});
  return Made;
}

} // namespace

llvm::Expected<llvm::BitVector> findingsKnownAt(const Repository &Git,
                                                StringRef Commit,
                                                Engine &Project,
                                                RunResult &Run) {
  if (Run.Findings.empty())
    return llvm::BitVector();
  const Plan &Work = Project.plan();
  llvm::Expected<Changes> Since =
      changesSince(Git, Commit, filesRead(Work, Run));
  if (!Since)
    return Since.takeError();

  // An empty unit is as good as none.
  Overlay Then = Since->Before;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(Work.Units, Work.OtherUnits))
    if (Since->Added.contains(Input.File))
      Then[Input.File] = "";
  if (Then.empty())
    return pairFindings(Run, Run, *Since);
  // Code may have moved here from the files that today's run is not about.
  Project.rescan(Then);
  std::vector<TranslationUnit> Origins;
  for (const std::string &File : Since->Removed)
    if (kindOfFile(File) == FileKind::Source && isWithin(File, Work.Root))
      Origins.push_back(revive(File, Work, *Since));
  for (const TranslationUnit &Input : Work.OtherUnits)
    if (Since->Before.contains(Input.File))
      Origins.push_back(Input);

  llvm::Expected<RunResult> Earlier = Project.run(Then, Origins);
  if (!Earlier)
    return Earlier.takeError();
  for (const FailedUnit &Failed : Earlier->Failures)
    Run.Remarks.push_back("the earlier text of " + displayPath(Failed.File) +
                          " was not analysed (" + Failed.Reason +
                          "), so its findings count as new");
  return pairFindings(*Earlier, Run, *Since);
}

} // namespace cutidy
