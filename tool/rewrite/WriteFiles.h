// Writes a patch to disk. Each file is replaced atomically, so it always has
// either its old contents or its new ones.
#pragma once

#include "tool/rewrite/Patch.h"

namespace cutidy {

/// Returns the contents of a file, or an error that says why the file cannot be
/// rewritten.
llvm::Expected<std::string> readForRewriting(llvm::StringRef Path);
/// Returns the error for a file whose text is no longer what was analysed.
llvm::Error changedSinceParsed();

struct UnwrittenFile {
  std::string Path;
  std::string Why;
  /// True if the write failed, as on a full disk. False if the file was left
  /// alone on purpose.
  bool IsFailure = false;
};

/// Writes \p Files, and removes from the list those that it did not write. It
/// locks \p Root, so that concurrent runs write one after the other.
std::vector<UnwrittenFile> writeFiles(std::vector<FileChange> &Files,
                                      llvm::StringRef Root);

} // namespace cutidy
