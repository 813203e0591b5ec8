#include "tool/baseline/Changes.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace fs = llvm::sys::fs;
using llvm::StringRef;

namespace cutidy {
namespace {

using StoredFiles = llvm::StringMap<StoredFile>;
using WorkTree = llvm::StringMap<Tracking>;

bool isInLinkedFolder(StringRef Path) {
  StringRef Folder = llvm::sys::path::parent_path(Path);
  return realPath(Folder) != Folder;
}

bool isStillAsStored(StringRef Path, const StoredFile &Stored) {
  if (isInLinkedFolder(Path))
    return false;
  std::error_code NoLink;
  std::string Target = std::filesystem::read_symlink(Path.str(), NoLink);
  if (!NoLink)
    return Stored.IsLink && isBlobOf(Stored.Blob, Target);
  if (!fs::is_regular_file(Path))
    return false;
  auto File = llvm::MemoryBuffer::getFile(Path);
  return File && isBlobOf(Stored.Blob, (*File)->getBuffer());
}

/// A filter's output can't be compared with its input, so git's record of the
/// file has to tell. This drops the untouched ones from \p Differing, and
/// returns the other filtered files.
llvm::Expected<std::vector<std::string>>
dropUntouchedFiltered(const Repository &Git, const StoredFiles &Old,
                      std::vector<std::string> &Differing) {
  llvm::StringSet<> Filtered;
  llvm::StringMap<std::string> Untouched;
  if (llvm::Error Problem = Git.filteredFiles(Differing).moveInto(Filtered))
    return Problem;
  if (!Filtered.empty())
    if (llvm::Error Problem = Git.untouchedFiles().moveInto(Untouched))
      return Problem;
  llvm::erase_if(Differing, [&](StringRef Path) {
    return Filtered.contains(Path) &&
           Untouched.lookup(Path) == Old.at(Path).Blob;
  });
  std::vector<std::string> Changed;
  llvm::copy_if(Differing, std::back_inserter(Changed),
                [&](StringRef Path) { return Filtered.contains(Path); });
  return Changed;
}

void restore(const std::string &Path, bool WasLink, std::string Text,
             Changes &Result) {
  bool IsLink = fs::is_symlink_file(Path);
  bool IsFile = !IsLink && fs::is_regular_file(Path) && !isInLinkedFolder(Path);
  if (WasLink) {
    Result.Before.Links[Path] = std::move(Text);
    if (IsFile)
      Result.Added.insert(Path);
    return;
  }
  Result.Before[Path] = std::move(Text);
  if (IsLink)
    Result.Before.Links[Path] = "";
  if (!IsFile)
    Result.Removed.insert(Path);
}

/// Returns the removed file of the same name whose path ends most like \p Path.
StringRef earlierPathOf(StringRef Path, const std::set<std::string> &Removed) {
  StringRef Best;
  size_t Longest = llvm::sys::path::filename(Path).size();
  for (StringRef Other : Removed) {
    auto End =
        std::mismatch(Path.rbegin(), Path.rend(), Other.rbegin(), Other.rend());
    if (size_t Common = End.first - Path.rbegin(); Common > Longest) {
      Best = Other;
      Longest = Common;
    }
  }
  return Best;
}

void removeAddedFiles(const StoredFiles &Old, const WorkTree &Current,
                      StringRef Root, Changes &Result) {
  std::vector<std::string> Listed = listSources(Root).Files;
  for (const auto &[Path, State] : Current) {
    // A real folder in the list is a submodule.
    if (Old.contains(Path) || fs::get_file_type(Path, /*Follow=*/false) ==
                                  fs::file_type::directory_file)
      continue;
    if (fs::is_directory(Path) && llvm::any_of(Old.keys(), [&](StringRef File) {
          return isWithin(File, Path);
        })) {
      // This link has replaced a folder.
      Result.Before.Links[Path] = "";
      continue;
    }
    Result.Added.insert(Path);
    // The earlier code needs what was generated or installed too, even if git
    // has not been told to ignore it.
    if (State == Tracking::Untracked && kindOfFile(Path) != FileKind::Source &&
        !llvm::binary_search(Listed, Path))
      continue;
    StringRef Earlier = earlierPathOf(Path, Result.Removed);
    if (Earlier.empty()) {
      Result.Before.Hidden.insert(Path);
      continue;
    }
    // The current flags lead to the new place of a header that has moved.
    Result.Moved[Path] = Result.Before.Links[Path] = Earlier;
  }
}

} // namespace

llvm::Expected<Changes> changesSince(const Repository &Git, StringRef Commit,
                                     StringRef Root,
                                     const llvm::StringSet<> &FilesRead) {
  StoredFiles Old;
  WorkTree Current;
  if (llvm::Error Problem = Git.filesAt(Commit).moveInto(Old))
    return Problem;
  if (llvm::Error Problem = Git.workTreeFiles().moveInto(Current))
    return Problem;

  std::vector<std::string> Differing;
  for (const auto &[Path, Stored] : Old) {
    bool Matters = Stored.IsLink || kindOfFile(Path) != FileKind::Other ||
                   FilesRead.contains(Path);
    bool IsLeftOut =
        Current.lookup(Path) == Tracking::LeftOut && !fs::exists(Path);
    if (Matters && !IsLeftOut && !isStillAsStored(Path, Stored))
      Differing.emplace_back(Path);
  }
  llvm::sort(Differing);
  Changes Result;
  if (llvm::Error Problem =
          dropUntouchedFiltered(Git, Old, Differing).moveInto(Result.Filtered))
    return Problem;

  std::vector<std::string> Blobs, Texts;
  for (StringRef Path : Differing)
    Blobs.push_back(Old.at(Path).Blob);
  if (llvm::Error Problem = Git.readBlobs(Blobs, Commit).moveInto(Texts))
    return Problem;
  for (auto [Path, Text] : llvm::zip(Differing, Texts))
    restore(Path, Old.at(Path).IsLink, std::move(Text), Result);
  removeAddedFiles(Old, Current, Root, Result);
  return Result;
}

} // namespace cutidy
