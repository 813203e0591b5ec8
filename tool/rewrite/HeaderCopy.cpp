#include "tool/rewrite/HeaderCopy.h"
#include "tool/project/Vendored.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cutidy {

constexpr llvm::StringLiteral CopyName = "/cutidy/check.h";

/// Returns the innermost folder of the project that holds all of \p Files.
static StringRef commonFolderOf(llvm::ArrayRef<const FileFixes *> Files,
                                StringRef Root) {
  StringRef Folder =
      Files.empty() ? Root : path::parent_path(Files.front()->Path);
  for (const FileFixes *File : Files)
    Folder = commonFolder(Folder, File->Path);
  return Folder;
}

/// Whether most of \p Files share a unit with one of \p Headers. A header of
/// the tests does not, and its folder is no place for what a library needs.
static bool serveMostOf(llvm::ArrayRef<const FileFixes *> Headers,
                        llvm::ArrayRef<const FileFixes *> Files) {
  std::set<const IncludingUnit *> Served;
  for (const FileFixes *Header : Headers)
    Served.insert(Header->IncludedBy.begin(), Header->IncludedBy.end());
  size_t Count = llvm::count_if(Files, [&](const FileFixes *File) {
    return llvm::any_of(File->IncludedBy, [&](const IncludingUnit *Unit) {
      return Served.contains(Unit);
    });
  });
  return 2 * Count >= Files.size();
}

std::string findExistingCopy(const Plan &RunPlan, const RunResult &Run,
                             llvm::ArrayRef<StringRef> Paths) {
  for (const AnalysedUnit &Unit : Run.Units)
    for (const InputFile &Input : Unit.Result.Inputs)
      if (StringRef(Input.Path).ends_with(CopyName) &&
          isWithin(Input.Path, RunPlan.Root))
        return Input.Path;
  std::set<std::string> Folders = {RunPlan.Root};
  for (StringRef Near : Paths)
    for (; !Near.empty(); Near = path::parent_path(Near))
      Folders.emplace(Near);
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(RunPlan.Units, RunPlan.OtherUnits))
    for (std::string &Folder : includeFoldersOf(Input))
      Folders.insert(std::move(Folder));
  for (const std::string &Folder : Folders)
    if (isWithin(Folder, RunPlan.Root) &&
        llvm::sys::fs::exists(Folder + CopyName))
      return (Folder + CopyName).str();
  return "";
}

/// Whether \p Folder belongs to the project itself, and is not a build folder,
/// third-party code or excluded.
static bool isProjectFolder(StringRef Folder, const Plan &RunPlan,
                            ConfigTree &Config) {
  if (!isWithin(Folder, RunPlan.Root) || !llvm::sys::fs::is_directory(Folder) ||
      !vendoredFolderOf(Folder, RunPlan.Root).empty())
    return false;
  std::string BuildFolder =
      realPath(path::parent_path(realPath(RunPlan.Database)));
  for (StringRef Ancestor = Folder; Ancestor != RunPlan.Root;
       Ancestor = path::parent_path(Ancestor))
    if ((!RunPlan.Database.empty() && Ancestor == BuildFolder) ||
        llvm::sys::fs::exists(Ancestor + "/CMakeCache.txt") ||
        isBuildFolderName(path::filename(Ancestor).lower()))
      return false;
  llvm::Expected<const EffectiveConfig &> FolderConfig =
      Config.ofFolder(Folder);
  if (!FolderConfig) {
    llvm::consumeError(FolderConfig.takeError());
    return false;
  }
  return !FolderConfig->excludes((Folder + CopyName).str());
}

llvm::Expected<std::string>
runtimeHeaderPath(Engine &Eng, const RunResult &Run,
                  llvm::ArrayRef<const FileFixes *> Needing) {
  const Plan &RunPlan = Eng.plan();
  const ConfigValues &Asked = Eng.rootConfig();
  std::string CopyPath =
      Asked.hasRuntimeHeaderPath() ? Asked.RuntimeHeader : "";
  StringRef Package = commonFolderOf(Needing, RunPlan.Root);
  if (CopyPath.empty())
    CopyPath = findExistingCopy(RunPlan, Run, Package);
  if (CopyPath.empty()) {
    // Headers may be installed by their folder, which then has to hold the
    // copy.
    std::vector<const FileFixes *> Headers;
    llvm::copy_if(Needing, std::back_inserter(Headers),
                  std::mem_fn(&FileFixes::isHeader));
    StringRef OfHeaders = commonFolderOf(Headers, RunPlan.Root);
    if (!Headers.empty() &&
        (serveMostOf(Headers, Needing) ||
         llvm::is_contained(
             llvm::split(OfHeaders.drop_front(RunPlan.Root.size()), '/'),
             "include")))
      Package = OfHeaders;
    std::vector<const IncludingUnit *> Units;
    for (const FileFixes *File : Needing)
      llvm::copy_if(
          File->IncludedBy, std::back_inserter(Units), [](auto *Unit) {
            return Unit->UnitJob.Input->Origin != CommandOrigin::Borrowed;
          });
    std::vector<std::string> Folders = sharedIncludeFolders(Units);
    llvm::erase_if(Folders, [&](const std::string &Folder) {
      return !isProjectFolder(Folder, RunPlan, Eng.configuration()) ||
             (!Headers.empty() &&
              llvm::sys::path::filename(Folder) != "include");
    });
    auto RankOf = [](StringRef Folder) {
      return std::pair(path::filename(Folder) != "include", Folder.count('/'));
    };
    auto Best =
        llvm::min_element(Folders, [&](StringRef Left, StringRef Right) {
          return RankOf(Left) < RankOf(Right);
        });
    CopyPath =
        ((Best == Folders.end() ? Package.str() : *Best) + CopyName).str();
  }

  std::error_code Failure;
  std::string Real = std::filesystem::weakly_canonical(CopyPath, Failure);
  if (!llvm::sys::fs::exists(CopyPath) &&
      (Failure || !isWithin(Real, RunPlan.Root)))
    return llvm::createStringError("can't copy the runtime header to " +
                                   CopyPath +
                                   ", which is outside the project; set "
                                   "runtime-header or runtime-include");
  return Failure ? CopyPath : Real;
}

} // namespace cutidy
