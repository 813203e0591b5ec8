// Guesses the include folder for a header that a command does not find.
#pragma once

#include "tool/scan/DependencyScanner.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// It lists the project's tree only when it first has to guess.
class FolderGuesser {
public:
  FolderGuesser(std::string Root, DependencyScanner &Scanner)
      : Root(std::move(Root)), Scanner(Scanner) {}

  /// Returns the folder that holds \p Name and is closest to the folder of the
  /// \p Includer, and then to the unit's \p MainFile. Returns "" if there is
  /// none.
  std::string folderFor(llvm::StringRef Name, llvm::StringRef Includer,
                        llvm::StringRef MainFile);

  /// Returns listSources(Folder), which it calls once.
  const SourceListing &listing(llvm::StringRef Folder);

private:
  /// The result is sorted, and each folder ends in a slash.
  llvm::ArrayRef<std::string> listedFoldersWith(llvm::StringRef Name);

  std::string Root;
  DependencyScanner &Scanner;
  llvm::StringMap<SourceListing> Listings;
  /// For the name of a listed file or folder, the folders that hold one.
  std::optional<llvm::StringMap<std::vector<llvm::StringRef>>> ByName;
  llvm::StringMap<std::vector<std::string>> FoldersWith;
};

} // namespace cutidy
