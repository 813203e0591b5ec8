#include "tool/rewrite/HeaderCopy.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <set>

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cutidy {

constexpr llvm::StringLiteral CopyName = "/cutidy/check.h";

static std::vector<std::string>
sharedFolders(llvm::ArrayRef<const IncludingUnit *> Units) {
  std::vector<std::string> Shared;
  for (auto [Index, Next] : llvm::enumerate(Units)) {
    std::vector<std::string> Own = includeFoldersOf(*Next->Work.Input);
    if (Index == 0)
      Shared = Own;
    llvm::erase_if(Shared, [&](const std::string &Folder) {
      return !llvm::is_contained(Own, Folder);
    });
  }
  return Shared;
}

static std::string earlierCopy(const Plan &Work, const RunResult &Run) {
  for (const AnalysedUnit &Done : Run.Units)
    for (const InputFile &Input : Done.Result.Inputs)
      if (StringRef(Input.Path).ends_with(CopyName) &&
          isWithin(Input.Path, Work.Root))
        return Input.Path;
  std::set<std::string> Folders = {Work.Root};
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(Work.Units, Work.OtherUnits))
    for (std::string &Folder : includeFoldersOf(Input))
      Folders.insert(std::move(Folder));
  for (const std::string &Folder : Folders)
    if (isWithin(Folder, Work.Root) && llvm::sys::fs::exists(Folder + CopyName))
      return (Folder + CopyName).str();
  return "";
}

/// In the project, and neither generated nor someone else's.
static bool isOwnFolder(StringRef Folder, const Plan &Work,
                        ConfigTree &Config) {
  if (!isWithin(Folder, Work.Root) || !llvm::sys::fs::is_directory(Folder))
    return false;
  std::string Build = realPath(path::parent_path(realPath(Work.Database)));
  for (StringRef Step = Folder; Step != Work.Root;
       Step = path::parent_path(Step))
    if ((!Work.Database.empty() && Step == Build) ||
        llvm::sys::fs::exists(Step + "/.git") ||
        llvm::sys::fs::exists(Step + "/CMakeCache.txt") ||
        llvm::is_contained({"third_party", "third-party", "thirdparty",
                            "3rdparty", "external", "extern", "vendor", "deps",
                            "dependencies", "build"},
                           StringRef(path::filename(Step).lower())))
      return false;
  llvm::Expected<const EffectiveConfig &> Local = Config.ofFolder(Folder);
  if (!Local) {
    llvm::consumeError(Local.takeError());
    return false;
  }
  return !Local->excludes((Folder + CopyName).str());
}

llvm::Expected<std::string>
placeOfCopy(Engine &Project, const RunResult &Run,
            llvm::ArrayRef<const FileFixes *> Needing) {
  const Plan &Work = Project.plan();
  std::string Place = Project.rootConfig().RuntimeHeader;
  if (Place.empty())
    Place = earlierCopy(Work, Run);
  if (Place.empty()) {
    std::vector<const IncludingUnit *> Units;
    for (const FileFixes *Next : Needing)
      llvm::copy_if(Next->IncludedBy, std::back_inserter(Units),
                    [](auto *Reading) {
                      return Reading->Work.Input->Origin !=
                             CommandOrigin::Borrowed;
                    });
    std::vector<std::string> Folders = sharedFolders(Units);
    llvm::erase_if(Folders, [&](const std::string &Folder) {
      return !isOwnFolder(Folder, Work, Project.configuration());
    });
    auto RankOf = [](StringRef Folder) {
      return std::pair(path::filename(Folder) != "include", Folder.count('/'));
    };
    auto Best =
        llvm::min_element(Folders, [&](StringRef Left, StringRef Right) {
          return RankOf(Left) < RankOf(Right);
        });
    Place = ((Best == Folders.end() ? Work.Root : *Best) + CopyName).str();
  }

  std::error_code Failure;
  std::string Real = std::filesystem::weakly_canonical(Place, Failure);
  if (!llvm::sys::fs::exists(Place) && (Failure || !isWithin(Real, Work.Root)))
    return llvm::createStringError("can't copy the runtime header to " + Place +
                                   ", which is outside the project; set "
                                   "runtime-header or runtime-include");
  return Failure ? Place : Real;
}

std::string spellingOf(StringRef Header, const FileFixes &From) {
  auto Seen = [&](StringRef Folder) {
    return std::filesystem::path(Header.str())
        .lexically_relative(Folder.str())
        .string();
  };
  std::string Best = Seen(path::parent_path(From.Path));
  for (const std::string &Folder : sharedFolders(From.IncludedBy))
    if (isWithin(Header, Folder) && (StringRef(Best).starts_with("../") ||
                                     Seen(Folder).size() < Best.size()))
      Best = Seen(Folder);
  return '"' + Best + '"';
}

} // namespace cutidy
