// Guesses the include folder for a header that a command does not find.
#pragma once

#include "tool/scan/DependencyScanner.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

/// The project's tree is not listed until the first guess is needed.
class FolderGuesser {
public:
  FolderGuesser(std::string Root, DependencyScanner &Scanner)
      : Root(std::move(Root)), Scanner(Scanner) {}

  /// Returns the folder that holds \p Name and is closest to the folder of the
  /// \p Includer, and then to the unit's \p MainFile. Returns "" if there is
  /// none.
  std::string folderFor(llvm::StringRef Name, llvm::StringRef Includer,
                        llvm::StringRef MainFile);

  /// Returns the folders of the headers that were guessed for \p MainFile
  /// although another header of the same name was as close.
  std::vector<std::string> doubtsAbout(llvm::StringRef MainFile) const {
    std::set<std::string> Folders = Doubts.lookup(MainFile);
    return {Folders.begin(), Folders.end()};
  }

  /// Returns listSources(Folder), and caches it.
  const SourceListing &listing(llvm::StringRef Folder);

private:
  /// Returns the listed folders in which `#include "Name"` would find a file.
  /// They are sorted, and each ends in a slash.
  llvm::ArrayRef<std::string> listedFoldersWith(llvm::StringRef Name);
  std::string unlistedFolderFor(llvm::StringRef Name, llvm::StringRef Includer);

  std::string Root;
  DependencyScanner &Scanner;
  llvm::StringMap<SourceListing> Listings;
  /// Maps the name of a listed file or folder to the folders that contain one.
  std::optional<llvm::StringMap<std::vector<llvm::StringRef>>> ByName;
  llvm::StringMap<std::vector<std::string>> FoldersWith;
  llvm::StringMap<std::string> RealFolders;
  llvm::StringMap<std::set<std::string>> Doubts;
  /// The results of unlistedFolderFor(), by includer and then by name.
  llvm::StringMap<llvm::StringMap<std::string>> UnlistedFolders;
};

} // namespace cutidy
