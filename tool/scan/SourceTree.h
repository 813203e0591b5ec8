// Which files of a folder are the project's sources.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

enum class FileKind { Source, Header, Other };

/// By its extension.
FileKind kindOfFile(llvm::StringRef Path);

bool isBuildFolderName(llvm::StringRef Name);

struct SourceListing {
  /// Sources and headers; sorted, with links resolved.
  std::vector<std::string> Files;
  /// The folders that were entered; sorted.
  std::vector<std::string> Folders;
  /// Folders that could not be listed.
  std::vector<std::string> Unreadable;
};

/// Leaves out hidden folders, build folders, installed environments and what
/// git ignores. \p Folder has its links resolved.
SourceListing listSources(llvm::StringRef Folder);

} // namespace cutidy
