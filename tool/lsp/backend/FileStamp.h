#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy::lsp {

/// Tells whether something on disk has changed. Editors differ in what they
/// watch for a server, and few look into build folders.
struct FileStamp {
  std::string Path;
  /// A file's size and time, or the compile database that a folder offers.
  std::string State;

  static FileStamp of(llvm::StringRef Path);
  bool isCurrent() const { return of(Path).State == State; }
};

} // namespace cutidy::lsp
