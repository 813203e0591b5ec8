// Finds the files that a translation unit includes, without running a compiler.
//
// This is the one place that follows includes. The plan uses it to choose units
// and to guess their flags, the engine to skip units and to look for callers,
// and the rewriter to find the units that a changed header is part of.
#pragma once

#include "tool/scan/Flag.h"
#include "tool/scan/ScannedFile.h"
#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

class FolderGuesser;

/// The parts of a command that decide what a unit includes.
struct ScanInput {
  std::string File;
  std::string Directory;
  /// These include the macros that the compiler predefines.
  std::vector<Flag> Flags;
  std::vector<std::string> ToolkitFolders;
};

struct ScannedInclude {
  const ScannedFile *File = nullptr;
  /// The unit reaches it under no #if, and not as a system header.
  bool IsCertain = false;
};

struct DependencyScan {
  /// The main file and all that any branch of any #if includes, except for the
  /// standard library's and the toolkit's headers.
  std::vector<ScannedInclude> Files;
  /// There may be more files than these, as after `#include MACRO`.
  bool IsIncomplete = false;
  /// Some macro pastes tokens, and so can spell names that no file has.
  bool PastesTokens = false;
  bool MayIncludeToolkit = false;
  /// The standard and toolkit headers that the branches most likely to be
  /// active include, as #include names them.
  std::set<std::string> LibraryHeaders;
  /// After a scan with guesses: the options that make more includes found.
  std::vector<Flag> GuessedFlags;

  /// Returns what any of the files has.
  FileTraits traits() const;
  bool mayHaveGpuCode() const {
    return IsIncomplete || MayIncludeToolkit || traits().MentionsGpu;
  }
};

/// Reads each file once, and again only after it has changed.
class DependencyScanner {
public:
  explicit DependencyScanner(FileSystemPtr Files) : Files(std::move(Files)) {}

  /// Invalidates all results, so that later ones see \p Current as it is then.
  void restart(FileSystemPtr Current);

  const DependencyScan &scan(const ScanInput &Input);

  /// Asks \p Guesser for a folder wherever a header is not found. The result
  /// has only the project's files, and none from /usr/include.
  DependencyScan scanWithGuesses(const ScanInput &Input,
                                 FolderGuesser &Guesser);

  bool isFile(llvm::StringRef Path);
  /// Returns null if there is no such file.
  const ScannedFile *fileAt(llvm::StringRef Path);

private:
  const ScannedFile *load(const std::string &RealPath);

  struct Version {
    llvm::vfs::Status Status;
    std::unique_ptr<ScannedFile> File;
  };

  FileSystemPtr Files;
  /// By real path. This alone outlives a restart.
  llvm::StringMap<Version> Versions;
  llvm::StringMap<bool> Existence;
  llvm::StringMap<const ScannedFile *> ByPath;
  llvm::StringMap<DependencyScan> Scans;
};

} // namespace cutidy
