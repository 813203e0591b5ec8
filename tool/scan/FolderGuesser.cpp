#include "tool/scan/FolderGuesser.h"
#include "tool/support/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

const SourceListing &FolderGuesser::listing(StringRef Folder) {
  auto [Cached, IsNew] = Listings.try_emplace(Folder);
  if (IsNew)
    Cached->second = listSources(Folder);
  return Cached->second;
}

ArrayRef<std::string> FolderGuesser::listedFoldersWith(StringRef Name) {
  if (!ByName) {
    ByName.emplace();
    for (const auto *Paths : {&listing(Root).Files, &listing(Root).Folders})
      for (const std::string &Path : *Paths)
        (*ByName)[sys::path::filename(Path)].push_back(
            sys::path::parent_path(Path));
  }
  auto [Cached, IsNew] = FoldersWith.try_emplace(Name);
  if (IsNew) {
    // Looking up the first path component also finds Eigen/Dense, which has no
    // extension and so is not listed.
    for (StringRef Folder : ByName->lookup(Name.split('/').first))
      if (Scanner.isFile((Folder + "/" + Name).str()))
        Cached->second.push_back((Folder + "/").str());
    sort(Cached->second);
  }
  return Cached->second;
}

/// Returns those of the sorted \p Folders that share the longest path prefix
/// with \p Near.
static ArrayRef<std::string> closestTo(StringRef Near,
                                       ArrayRef<std::string> Folders) {
  for (; Near.size() > 1; Near = sys::path::parent_path(Near)) {
    std::string Prefix = (Near + "/").str();
    const auto *First = lower_bound(Folders, Prefix);
    const auto *Last =
        std::partition_point(First, Folders.end(), [&](StringRef Folder) {
          return Folder.starts_with(Prefix);
        });
    if (First != Last)
      return {First, Last};
  }
  return Folders;
}

/// Generated headers are in no listing. And if nothing marks the root, it may
/// be a src/ that has an include/ beside it.
std::string FolderGuesser::unlistedFolderFor(StringRef Name,
                                             StringRef Includer) {
  StringRef Top = sys::path::parent_path(Root);
  if (Top.size() <= 1)
    Top = Root;
  for (StringRef Folder = Includer; !Folder.empty() && isWithin(Folder, Top);
       Folder = sys::path::parent_path(Folder))
    for (StringRef Subfolder : {"", "/include", "/build", "/build/include"})
      if (std::string Guess = (Folder + Subfolder).str();
          Scanner.isFile(Guess + "/" + Name.str()))
        return Guess;
  return "";
}

std::string FolderGuesser::folderFor(StringRef Name, StringRef Includer,
                                     StringRef MainFile) {
  Name = sys::path::remove_leading_dotslash(Name);
  auto [Real, IsNew] = RealFolders.try_emplace(Includer);
  if (IsNew)
    Real->second = realPath(Includer);
  Includer = Real->second;
  ArrayRef<std::string> Listed =
      closestTo(sys::path::parent_path(MainFile),
                closestTo(Includer, listedFoldersWith(Name)));
  if (!Listed.empty()) {
    StringRef Shallowest = *min_element(Listed, [](StringRef A, StringRef B) {
      return A.count('/') < B.count('/');
    });
    if (Listed.size() > 1)
      Doubts[MainFile].insert(
          sys::path::parent_path((Shallowest + Name).str()).str());
    return Shallowest.drop_back().str();
  }
  auto [Unlisted, IsUnknown] = UnlistedFolders[Includer].try_emplace(Name);
  if (IsUnknown)
    Unlisted->second = unlistedFolderFor(Name, Includer);
  return Unlisted->second;
}

} // namespace cutidy
