// Describes an installed GPU toolkit. cutidy uses its headers and its version,
// and never runs its compiler.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace cutidy {

struct Toolkit {
  std::string Root;
  /// The first one holds the runtime's header.
  std::vector<std::string> IncludeFolders;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// The third number of the compiler's version, or 0 if there is no compiler.
  unsigned Build = 0;

  /// Whether it is cutidy's own stand-in, for a machine that has no toolkit.
  bool IsBuiltin = false;

  bool operator==(const Toolkit &) const = default;
};

/// Whether \p Folder holds all of \p Markers.
bool hasMarkerHeaders(
    llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Markers,
    llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem());

/// Returns the number that follows \p Marker in a file, or 0.
unsigned numberAfter(const llvm::Twine &Path, llvm::StringRef Marker);

/// Whether \p Folder is one that a toolkit of any platform puts on the include
/// path.
bool isToolkitIncludeFolder(
    llvm::StringRef Folder,
    llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem());

} // namespace cutidy
