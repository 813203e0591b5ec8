// Provides the file system through which cutidy reads sources: the disk,
// overlaid with files in memory.
//
// The scanner, the parser and the cache all read through it, so they agree
// about an editor's unsaved text, a fix that is being tried, and the built-in
// headers.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace cutidy {

/// Maps absolute paths, with symbolic links resolved, to the text to use
/// instead of what is on disk. The files need not exist.
struct Overlay : llvm::StringMap<std::string> {
  using StringMap::StringMap;

  /// Files and symbolic links that are taken not to exist.
  llvm::StringSet<> Hidden;
  /// Paths that are taken to be symbolic links, with their targets. An empty
  /// target says that a link on disk is none.
  llvm::StringMap<std::string> Links;
};

using FileSystemPtr = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Returns the disk, overlaid with \p Builtins and a copy of \p InMemory. A
/// file in memory can be looked for through symbolic links, but has to be
/// opened by its real path.
FileSystemPtr makeFileSystem(const Overlay &InMemory,
                             llvm::StringRef WorkingDirectory,
                             FileSystemPtr Builtins);

/// Like realPath(), but follows the links of \p Files, which may differ from
/// those on disk.
std::string realPathIn(llvm::vfs::FileSystem &Files, const llvm::Twine &Path);

} // namespace cutidy
