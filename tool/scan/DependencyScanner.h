// Finds the files that a translation unit includes, without running a compiler.
//
// The plan uses it to choose units and to guess their flags, the engine to skip
// units and to look for callers, and the rewriter to find the units that a
// changed header is part of.
#pragma once

#include "tool/scan/Flag.h"
#include "tool/scan/ScannedFile.h"
#include "tool/support/FileSystem.h"
#include "llvm/ADT/DenseMap.h"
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
  PlatformId Gpu{};
};

struct ScannedInclude {
  const ScannedFile *File = nullptr;
  /// Whether the unit includes it outside any #if, and not as a system header.
  bool IsCertain = false;
};

struct DependencyScan {
  /// The main file and the files that any branch of any #if includes, except
  /// for the headers of the standard library, the toolkit and frameworks.
  std::vector<ScannedInclude> Files;
  /// Whether Files may be missing some, as after `#include MACRO`.
  bool IsIncomplete = false;
  bool MayIncludeToolkit = false;
  bool IncludesFramework = false;
  /// The standard, toolkit and framework headers, spelled as in #include. Only
  /// the #if branches that are likely to be active count here.
  std::set<std::string> LibraryHeaders;
  /// Set by scanWithGuesses() to the options under which the compiler finds the
  /// headers whose folders were guessed.
  std::vector<Flag> GuessedFlags;

  /// Set by scanWithGuesses() to the file that each #include leads to. The file
  /// is null for a header of the toolkit, and other headers have no entry.
  llvm::DenseMap<const Directive *, const ScannedFile *> Included;

  /// Returns the union of the traits of all the files.
  FileTraits traits() const;
  bool mayHaveGpuCode() const {
    return IsIncomplete || MayIncludeToolkit || traits().MentionsGpu;
  }
  /// Unlike mayHaveGpuCode(), this needs more than an include of the toolkit.
  bool mayUseGpuNames() const {
    return IsIncomplete || IncludesFramework || traits().HasGpuNames;
  }
};

/// Reads each file once, and again only after it has changed.
class DependencyScanner {
public:
  explicit DependencyScanner(FileSystemPtr Files) : Files(std::move(Files)) {}

  /// Invalidates all results, and reads from \p Current from now on.
  void restart(FileSystemPtr Current);

  /// The result is cached, and is valid until restart().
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

  struct CachedFile {
    llvm::vfs::Status Status;
    std::unique_ptr<ScannedFile> File;
  };

  FileSystemPtr Files;
  /// The files by real path. This is the only cache that survives restart().
  llvm::StringMap<CachedFile> FileCache;
  llvm::StringMap<bool> IsFileCache;
  llvm::StringMap<const ScannedFile *> ByPath;
  llvm::StringMap<DependencyScan> Scans;
};

} // namespace cutidy
