// Provides the file system through which cutidy reads sources: the disk,
// overlaid with files in memory.
//
// The scanner, the parser and the cache all read through it, so they agree
// about an editor's unsaved text, a fix that is being tried, and the built-in
// headers.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace cutidy {

/// Maps absolute paths, with symbolic links resolved, to the text to use
/// instead of what is on disk. The files need not exist.
using Overlay = llvm::StringMap<std::string>;

using FileSystemPtr = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// The result has its own copy of \p InMemory. A file in memory can be looked
/// for through symbolic links, but has to be opened by its real path.
FileSystemPtr makeFileSystem(const Overlay &InMemory,
                             llvm::StringRef WorkingDirectory = "/");

} // namespace cutidy
