// Finds the project's source files and headers below a folder.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

enum class FileKind { Source, Header, Other };

/// Classifies a file by its extension.
FileKind kindOfFile(llvm::StringRef Path);

bool isBuildFolderName(llvm::StringRef Name);

struct SourceListing {
  /// The sources and headers, sorted and with links resolved.
  std::vector<std::string> Files;
  /// The folders that were visited, sorted.
  std::vector<std::string> Folders;
  /// Folders that could not be listed.
  std::vector<std::string> Unreadable;
  /// The GPU sources that git ignores, outside the folders that it ignores.
  std::vector<std::string> Ignored;
  /// Why git could not say which files it ignores, if that is so.
  std::string GitProblem;
};

/// Lists \p Folder recursively, leaving out hidden folders, build folders,
/// installed environments and what git ignores. \p Folder must be a real path.
SourceListing listSources(llvm::StringRef Folder);

} // namespace cutidy
