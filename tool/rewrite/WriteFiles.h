// Replaces files so that each is at all times wholly old or wholly new.
#pragma once

#include "tool/rewrite/Patch.h"

namespace cutidy {

/// The bytes of a file; an error says why it can't be rewritten.
llvm::Expected<std::string> readForRewriting(llvm::StringRef Path);
llvm::Error changedSinceParsed();

/// Writes one file, and creates its folder if need be.
std::error_code writeChange(const FileChange &Change);

struct UnwrittenFile {
  std::string Path;
  std::string Why;
  /// The system refused, as with a full disk; else the file was left on
  /// purpose.
  bool IsFailure = false;
};

/// Writes the files, and takes those out of \p Files that it did not write.
/// Runs in the same \p Root take turns.
std::vector<UnwrittenFile> writeFiles(std::vector<FileChange> &Files,
                                      llvm::StringRef Root);

} // namespace cutidy
