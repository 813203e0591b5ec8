// Detects changes on disk by polling. The server cannot rely on the editor for
// this, as editors differ in what they watch, and few watch build folders.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy::lsp {

struct FileStamp {
  std::string Path;
  /// For a file, this is its size and modification time. For a folder, it is
  /// the path and state of the compile database found there.
  std::string State;

  static FileStamp of(llvm::StringRef Path);
  bool isCurrent() const { return of(Path).State == State; }
};

} // namespace cutidy::lsp
