// Reads commits and file lists from a git repository. It never runs a program
// that the repository's configuration names, such as a filter.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// All paths are absolute. An error is one line that tells the user what to do.
class Repository {
public:
  /// Opens the repository that contains \p Folder.
  static llvm::Expected<Repository> open(llvm::StringRef Folder);

  /// Returns the merge base of HEAD and \p Revision. The result is empty if
  /// \p Revision is HEAD and nothing has been committed yet.
  llvm::Expected<std::string> mergeBase(llvm::StringRef Revision) const;
  /// Maps the path of each regular file in \p Commit to the ID of its blob.
  llvm::Expected<llvm::StringMap<std::string>>
  filesAt(llvm::StringRef Commit) const;
  /// Returns the files that are tracked, staged, or untracked and not ignored.
  llvm::Expected<std::vector<std::string>> workTreeFiles() const;
  /// Returns the contents of \p Blobs, in the same order.
  llvm::Expected<std::vector<std::string>>
  readBlobs(llvm::ArrayRef<std::string> Blobs) const;

private:
  explicit Repository(llvm::StringRef Top) : Top(Top) {}

  /// Runs git and returns its trimmed output, or an empty string if it fails.
  std::string outputOf(llvm::ArrayRef<llvm::StringRef> Arguments) const;
  std::string absolute(llvm::StringRef Name) const;

  std::string Top;
};

/// Returns the path and blob ID of each regular file in the output of
/// `git ls-tree -z`.
std::vector<std::pair<llvm::StringRef, llvm::StringRef>>
parseTree(llvm::StringRef Listing);

/// Returns the contents of the blobs in the output of `git cat-file --batch`.
/// It stops at the first one that is missing.
std::vector<std::string> parseBatch(llvm::StringRef Output);

/// Whether \p Blob is the ID that git would give to \p Text.
bool isBlobOf(llvm::StringRef Blob, llvm::StringRef Text);

} // namespace cutidy
