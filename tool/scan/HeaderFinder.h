// Tells which file an #include leads to, by the compiler's rules of search.
#pragma once

#include "tool/scan/DependencyScanner.h"
#include "tool/scan/SearchPath.h"

namespace cutidy {

struct FoundHeader {
  enum {
    Missing,
    Project,
    Installed,
    Framework,
    Toolkit,
    Standard
  } Kind = Missing;
  /// This is set for the kinds Project and Installed.
  std::string Path;
};

class HeaderFinder {
public:
  /// \p Guesser, if not null, is asked for a folder wherever a header is not
  /// found.
  HeaderFinder(const ScanInput &Input, DependencyScanner &Scanner,
               FolderGuesser *Guesser = nullptr)
      : Search(Input.Flags, Input.ToolkitFolders), Input(Input),
        Scanner(Scanner), Guesser(Guesser) {}

  /// \p Header has its quotes or brackets. \p Folder holds the includer.
  FoundHeader locate(llvm::StringRef Header, llvm::StringRef Folder);
  /// Returns the path of the first file called \p Name in \p Folders, or "".
  std::string findIn(llvm::ArrayRef<std::string> Folders, llvm::StringRef Name);
  /// Whether \p Path is in one of the command's folders of the kind \p Kind.
  bool isInFolder(llvm::StringRef Path, Flag::KindType Kind) const;

  SearchPath Search;
  /// The options under which the compiler finds the headers that were guessed.
  std::vector<Flag> GuessedFlags;

private:
  std::string findInGuessedFolder(llvm::StringRef Name, bool IsQuoted,
                                  llvm::StringRef Folder);

  const ScanInput &Input;
  DependencyScanner &Scanner;
  FolderGuesser *Guesser;
  std::vector<std::string> GuessedAfter;
};

} // namespace cutidy
