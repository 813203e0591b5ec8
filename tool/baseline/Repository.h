// Reads commits and file lists from a git repository. It never runs a program
// that the repository's configuration names, such as a filter.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// A regular file or a symbolic link in a commit.
struct StoredFile {
  std::string Blob;
  bool IsLink = false;
};

/// What git knows of a path in the work tree. A file outside a sparse checkout
/// is tracked, but left out.
enum class Tracking { Tracked, LeftOut, Untracked };

/// All paths are absolute. An error is one line that tells the user what to do.
class Repository {
public:
  /// Opens the repository that contains \p Folder.
  static llvm::Expected<Repository> open(llvm::StringRef Folder);

  /// Returns the merge base of HEAD and \p Revision. The result is empty if
  /// \p Revision is HEAD and nothing has been committed yet.
  llvm::Expected<std::string> mergeBase(llvm::StringRef Revision) const;
  llvm::Expected<llvm::StringMap<StoredFile>>
  filesAt(llvm::StringRef Commit) const;
  /// Returns the files that are tracked, staged, or untracked and not ignored.
  llvm::Expected<llvm::StringMap<Tracking>> workTreeFiles() const;
  /// Returns the contents of \p Blobs, which are of \p Commit, in their order.
  llvm::Expected<std::vector<std::string>>
  readBlobs(llvm::ArrayRef<std::string> Blobs, llvm::StringRef Commit) const;
  /// Returns those of \p Paths that git stores through a filter.
  llvm::Expected<llvm::StringSet<>>
  filteredFiles(llvm::ArrayRef<std::string> Paths) const;
  /// Maps each file that has kept its size and time since it was staged or
  /// checked out to its blob.
  llvm::Expected<llvm::StringMap<std::string>> untouchedFiles() const;

private:
  explicit Repository(llvm::StringRef Top) : Top(Top) {}

  /// Runs git and returns its trimmed output, or an empty string if it fails.
  std::string outputOf(llvm::ArrayRef<llvm::StringRef> Arguments) const;
  std::string absolute(llvm::StringRef Name) const;

  std::string Top;
};

/// Returns the files in the output of `git ls-tree -z`, with their paths.
std::vector<std::pair<llvm::StringRef, StoredFile>>
parseTree(llvm::StringRef Listing);

/// Returns the contents of the blobs in the output of `git cat-file --batch`.
/// It stops at the first one that is missing.
std::vector<std::string> parseBatch(llvm::StringRef Output);

/// Whether \p Blob is the ID that git would give to \p Text.
bool isBlobOf(llvm::StringRef Blob, llvm::StringRef Text);

} // namespace cutidy
