// Follows includes without a compiler, and guesses the folders that they need.
#pragma once

#include "tool/project/FindToolkit.h"
#include "tool/project/command/CompileOptions.h"
#include "tool/scan/SourceOutline.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace cutidy {

/// All that a file brings into its translation unit.
struct Closure {
  /// The project's files that it includes, at any depth; links are resolved.
  std::vector<llvm::StringRef> Included;
  /// Those of them that it reaches only through an #if, or as system headers.
  llvm::DenseSet<llvm::StringRef> Conditional;
  /// Options that make the includes found which otherwise would not be.
  std::vector<Flag> GuessedFolders;
  Traits Has;
};

/// Reads each file once, and lists the project's tree only if it has to.
class IncludeGraph {
public:
  IncludeGraph(std::string Root, const Toolkit &Cuda)
      : Root(std::move(Root)), Cuda(Cuda) {}

  Closure closureOf(llvm::StringRef File, llvm::ArrayRef<Flag> Flags);
  const SourceOutline &outline(llvm::StringRef File);
  const SourceListing &listing(llvm::StringRef Folder);
  /// Takes \p Text for what \p File holds.
  void assume(llvm::StringRef File, std::string Text) {
    Outlines[File] = outlineOf(std::move(Text));
  }

private:
  /// The real path of the file, or empty if there is none.
  llvm::StringRef fileAt(llvm::StringRef Folder, llvm::StringRef Name);
  llvm::StringRef resolve(const Include &Directive, llvm::StringRef Includer,
                          llvm::StringRef Main, llvm::ArrayRef<Flag> Flags,
                          std::vector<Flag> &Guessed);
  /// Sorted, each with a final slash.
  llvm::ArrayRef<std::string> listedFoldersWith(llvm::StringRef Name);
  /// The folder closest to \p Includer, then to \p Main, that holds \p Name.
  std::string nearestFolderWith(llvm::StringRef Name, llvm::StringRef Includer,
                                llvm::StringRef Main);

  std::string Root;
  const Toolkit &Cuda;
  llvm::StringMap<SourceOutline> Outlines;
  llvm::StringMap<SourceListing> Listings;
  llvm::StringMap<std::string> RealPaths;
  /// For the name of a listed file or folder, the folders that hold one.
  std::optional<llvm::StringMap<std::vector<llvm::StringRef>>> ByName;
  llvm::StringMap<std::vector<std::string>> FoldersWith;
};

} // namespace cutidy
