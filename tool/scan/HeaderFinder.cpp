#include "tool/scan/HeaderFinder.h"
#include "checks/platform/Frameworks.h"
#include "tool/scan/FolderGuesser.h"
#include "tool/scan/StandardHeaders.h"
#include "tool/support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace cutidy {

using llvm::ArrayRef;
using llvm::StringRef;

bool HeaderFinder::isInFolder(StringRef Path, Flag::KindType Kind) const {
  return llvm::any_of(Input.Flags, [&](const Flag &Option) {
    return Option.Kind == Kind && isWithin(Path, Option.Value);
  });
}

std::string HeaderFinder::findIn(ArrayRef<std::string> Folders,
                                 StringRef Name) {
  llvm::SmallString<256> Path;
  for (const std::string &Folder : Folders) {
    Path.assign({Folder, "/", Name});
    if (Scanner.isFile(Path))
      return std::string(Path);
  }
  return "";
}

FoundHeader HeaderFinder::locate(StringRef Header, StringRef Folder) {
  static const std::string InstalledFolders[] = {"/usr/local/include",
                                                 "/usr/include"};
  StringRef Name = Header.drop_front().drop_back();
  bool IsQuoted = Header.starts_with("\"");
  std::string Path;
  auto IsIn = [&](ArrayRef<std::string> Folders) {
    return !(Path = findIn(Folders, Name)).empty();
  };
  auto IsGuessed = [&] {
    return !(Path = findInGuessedFolder(Name, IsQuoted, Folder)).empty();
  };

  if (Name.starts_with("/"))
    return {Scanner.isFile(Name) ? FoundHeader::Project : FoundHeader::Missing,
            Name.str()};
  if ((IsQuoted && (IsIn(Folder.str()) || IsIn(Search.Quoted))) ||
      IsIn(Search.Angled))
    return {FoundHeader::Project, Path};
  // A folder such as conda's holds other libraries too.
  if (IsIn(Search.Frameworks))
    return llvm::is_contained(frameworkRoots(), Name.split('/').first)
               ? FoundHeader{FoundHeader::Framework}
               : FoundHeader{FoundHeader::Installed, Path};
  if (IsIn(Search.Toolkit))
    return {FoundHeader::Toolkit};
  if (IsQuoted && IsGuessed())
    return {FoundHeader::Project, Path};
  if (isStandardHeader(Name))
    return {FoundHeader::Standard};
  if (IsIn(InstalledFolders))
    return Name.contains('/') &&
                   isToolkitFolder(llvm::sys::path::parent_path(Path))
               ? FoundHeader{FoundHeader::Toolkit}
               : FoundHeader{FoundHeader::Installed, Path};
  if (IsIn(Search.After) || (!IsQuoted && IsGuessed()))
    return {FoundHeader::Project, Path};
  return {};
}

/// Returns the path of the header in a guessed folder, or "".
std::string HeaderFinder::findInGuessedFolder(StringRef Name, bool IsQuoted,
                                              StringRef Folder) {
  // A name with no extension and no folder belongs to the C++ library.
  if (!Guesser || Name.find_first_of("./") == StringRef::npos)
    return "";
  std::string Path = findIn(GuessedAfter, Name);
  if (Path.empty()) {
    std::string Guess = Guesser->folderFor(Name, Folder, Input.File);
    if (Guess.empty())
      return "";
    // Unlike -I, -iquote and -idirafter cannot put a project's time.h before
    // the system's.
    GuessedFlags.push_back(
        {IsQuoted ? Flag::QuoteFolder : Flag::AfterFolder, Guess});
    (IsQuoted ? Search.Quoted : GuessedAfter).push_back(Guess);
    Path = Guess + "/" + Name.str();
    if (IsQuoted)
      return Path;
  }
  // What -idirafter finds would be a system header, and go unanalysed.
  Flag PrefixFlag{
      Flag::UserHeaderPrefix,
      Name.take_front(std::min(Name.find('/'), Name.size()) + 1).str()};
  if (!llvm::is_contained(GuessedFlags, PrefixFlag))
    GuessedFlags.push_back(PrefixFlag);
  return Path;
}

} // namespace cutidy
